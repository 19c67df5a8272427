import { type ComponentChildren, render } from "preact";
import "./print.css";

/** Stands in for the whole page on paper, until the next print is over. */
export function laySheet(title: string, content: ComponentChildren) {
  document.querySelector(".sheet")?.remove();
  const sheet = document.body.appendChild(Object.assign(document.createElement("div"), { className: "sheet" }));
  render([<h1 key="title">{title}</h1>, content], sheet);
  addEventListener("afterprint", () => sheet.remove(), { once: true });
}
