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

// The editor first, then the engine, then the rest of the site: each has the connection to itself.
setTimeout(() => engine.wake());
engine.state.subscribe((state) => state === "ready" && keepOffline());
