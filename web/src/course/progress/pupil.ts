/** What is kept of the pupil beside their work: the lessons that they read, and the name on their hand-ins. */

import { Store } from "../../storage/store.ts";

export const readings = new Store<{ read: true }>({
  name: "lecon",
  version: 1,
  parse: ({ read }) => (read === true ? { read } : undefined),
});

export const identity = new Store<{ name: string }>({
  name: "eleve",
  version: 1,
  parse: ({ name }) => (typeof name === "string" ? { name } : undefined),
});

export function isRead(lesson: string): boolean {
  return readings.get(lesson) !== undefined;
}

export function markRead(lesson: string) {
  if (!readings.has(lesson)) readings.set(lesson, { read: true });
}

export function pupilName(): string {
  return identity.get("identite")?.name ?? "";
}

export function setPupilName(name: string) {
  identity.set("identite", { name });
}
