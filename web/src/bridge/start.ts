import type { Vocabulary } from "../editor/vocabulary.ts";

/** What `publish.py` writes into the page. */
interface Start {
  version: string;
  package: string;
  /** The size of each file that the engine needs. */
  engine: Record<string, number>;
  data: Record<string, string>;
  vocabulary: Vocabulary;
  /** What a first visit opens on. */
  welcome: { name: string; source: string };
}

export const start: Start = JSON.parse(document.getElementById("start")?.textContent ?? "");

export const UNREACHABLE =
  "Cette partie de Marelle n’a pas pu être chargée. Vérifiez la connexion, puis rechargez la page.";

/** One of the entries of `DATA` in `publish.py`. It does not wait for the engine. */
export async function loadData<T>(name: string): Promise<T> {
  const response = await fetch(start.data[name] ?? name).catch(() => undefined);
  if (!response?.ok) throw new Error(UNREACHABLE);
  return response.json();
}
