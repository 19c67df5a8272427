import type { ComponentChildren } from "preact";
import { Notice } from "./Notice.tsx";
import type { Async } from "./useAsync.ts";

/** Shows what `useAsync` brought, or that it is coming, or why it failed. */
export function Loaded<T>({ from, children }: { from: Async<T>; children: (value: T) => ComponentChildren }) {
  if (from.error) return <Notice tone="danger">{from.error.message}</Notice>;
  if (from.value !== undefined) return <>{children(from.value)}</>;
  return (
    <p class="empty loading" role="status">
      Chargement…
    </p>
  );
}
