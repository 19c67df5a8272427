import "./styles/tokens.css";
import "./styles/base.css";
import "./ui/ui.css";
import "./shell/shell.css";
import { render } from "preact";
import { engine } from "./bridge/bridge.ts";
import { keepOffline } from "./offline/register.ts";
import { App } from "./shell/App.tsx";

const root = document.getElementById("app") as HTMLElement;
root.replaceChildren();
render(<App />, root);

// iOS zooms in on any small text that takes the focus. This stops it, and there alone leaves pinching possible.
if (CSS.supports("-webkit-touch-callout", "none")) {
  (document.querySelector("meta[name=viewport]") as HTMLMetaElement).content += ", maximum-scale=1";
}

// The editor first, then the engine, then the rest of the site: each has the connection to itself.
setTimeout(() => engine.wake());
engine.state.subscribe((state) => state === "ready" && keepOffline());
