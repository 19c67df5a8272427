import type { ComponentChildren } from "preact";
import { count } from "../../ui/french.ts";
import "./progress.css";

interface Props {
  done: number;
  total: number;
  singular: string;
  plural: string;
  /** Buttons. */
  children: ComponentChildren;
}

export function Gauge({ done, total, singular, plural, children }: Props) {
  return (
    <div class="card gauge">
      <div class="gauge-level">
        <p>
          <strong>{count(done, singular, plural)}</strong> <span class="muted">sur {total}</span>
        </p>
        <div class="gauge-track">
          <div style={{ width: `${(100 * done) / total}%` }} />
        </div>
      </div>
      <div class="row">{children}</div>
    </div>
  );
}
