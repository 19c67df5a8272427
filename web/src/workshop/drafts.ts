import { Store } from "../storage/store.ts";

export interface Draft {
  name: string;
  source: string;
  /** When it was last changed, in milliseconds since 1970. */
  changed: number;
}

export const drafts = new Store<Draft>({
  name: "brouillon",
  version: 1,
  parse: ({ name, source, changed }) =>
    typeof source === "string" ? { name: String(name), source, changed: Number(changed) || 0 } : undefined,
});

export function latestFirst(): [id: string, draft: Draft][] {
  return drafts.all().sort(([, a], [, b]) => b.changed - a.changed);
}

/** `name`, numbered if a draft already has it. */
export function freeName(name: string): string {
  const taken = new Set(drafts.all().map(([, draft]) => draft.name));
  let candidate = name;
  for (let rank = 2; taken.has(candidate); rank++) candidate = `${name} (${rank})`;
  return candidate;
}

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
}
