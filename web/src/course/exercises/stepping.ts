import type { RefObject } from "preact";
import type { Session } from "../../workbench/Session.ts";

/** Starts a session on its first step, and brings the eye and the keyboard to `area`, which holds its workbench. */
export async function step(session: Session, area: RefObject<HTMLElement | null>) {
  await session.launch("step");
  requestAnimationFrame(() => {
    area.current?.scrollIntoView();
    area.current?.querySelector<HTMLElement>("input[type=range]")?.focus({ preventScroll: true });
  });
}
