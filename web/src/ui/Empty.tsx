import type { IconNode } from "lucide";
import type { ComponentChildren } from "preact";
import { Icon } from "./Icon.tsx";

/** What a panel says while it has nothing to show. */
export function Empty({ icon, children }: { icon: IconNode; children: ComponentChildren }) {
  return (
    <div class="empty">
      <Icon of={icon} />
      {children}
    </div>
  );
}
