import type { IconNode } from "lucide";
import type { ButtonHTMLAttributes } from "preact";
import { Icon } from "./Icon.tsx";

type Props = Omit<ButtonHTMLAttributes<HTMLButtonElement>, "class" | "role"> & {
  label: string;
  icon?: IconNode;
  tone?: "primary" | "plain" | "quiet" | "danger";
  /** When the label shows beside the icon. It is always there for a screen reader. */
  shown?: "always" | "wide" | "never";
};

export function Button({ label, icon, tone = "plain", shown = "always", ...rest }: Props) {
  const title = shown === "always" ? undefined : label;
  return (
    <button type="button" class={`button ${tone} label-${shown}`} title={title} {...rest}>
      {icon && <Icon of={icon} />}
      <span>{label}</span>
    </button>
  );
}
