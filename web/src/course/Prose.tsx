import { type ComponentChildren, h } from "preact";
import { typeset } from "../ui/french.ts";
import { Scroller } from "../ui/Scroller.tsx";
import "./prose.css";

/** Markdown, as `workshop/course/prose.py` gives it. A string is always text. */
export type ProseNode = string | { tag: string; children: ProseNode[]; href?: string; start?: number };

export function Prose({ nodes }: { nodes: ProseNode[] }) {
  return <div class="prose">{nodes.map(draw)}</div>;
}

export function textOf(node: ProseNode): string {
  return typeof node === "string" ? node : node.children.map(textOf).join("");
}

function draw(node: ProseNode): ComponentChildren {
  if (typeof node === "string") return typeset(node);
  const children = node.children.map(draw);
  switch (node.tag) {
    case "code":
      return <code>{textOf(node)}</code>;
    case "pre":
      return (
        <Scroller label="Illustration" class="prose-drawing">
          <pre>{textOf(node)}</pre>
        </Scroller>
      );
    case "table":
      return (
        <Scroller label="Tableau" class="prose-table">
          <table>{children}</table>
        </Scroller>
      );
    case "blockquote":
      return (
        <blockquote class={textOf(node).startsWith("Piège") ? "tone-warning" : "tone-info"}>{children}</blockquote>
      );
    case "a":
      return (
        <a href={node.href} target={node.href?.startsWith("#") ? undefined : "_blank"} rel="noreferrer">
          {children}
        </a>
      );
    default:
      return h(node.tag, { start: node.start }, children);
  }
}
