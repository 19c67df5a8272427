import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide";
import type { ComponentChildren } from "preact";
import { typeset } from "./french.ts";
import { Icon } from "./Icon.tsx";

export const TONE_ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };
export type Tone = keyof typeof TONE_ICONS;

interface Props {
  tone?: Tone;
  /** Buttons, at the end of the line. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** A message that stays in the page. */
export function Notice({ tone = "info", actions, children }: Props) {
  return (
    <div class={`notice tone-${tone}`} role={tone === "danger" ? "alert" : "status"}>
      <Icon of={TONE_ICONS[tone]} />
      <div class="notice-text">{typeof children === "string" ? typeset(children) : children}</div>
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}
