import { signal } from "@preact/signals";

const PROBLEMS = {
  forbidden: "Ce navigateur interdit à Marelle d’enregistrer. Téléchargez votre travail avant de fermer l’onglet.",
  full: "Le stockage du navigateur est plein : rien n’est plus enregistré. Téléchargez votre travail, ou supprimez des brouillons.",
  newer: "Une version plus récente de Marelle a enregistré ce travail : rechargez la page pour pouvoir le modifier.",
};

/** Why something could not be saved, in French. The shell shows it. */
export const storageProblem = signal<string | undefined>(undefined);

// What the browser refused to keep lives here, until the tab is closed.
const unsaved = new Map<string, string>();

function attempt<T>(action: (storage: Storage) => T): T | undefined {
  try {
    return action(localStorage);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    storageProblem.value = isFull ? PROBLEMS.full : PROBLEMS.forbidden;
    return undefined;
  }
}

function flush() {
  for (const [key, text] of unsaved) {
    attempt((storage) => {
      storage.setItem(key, text);
      unsaved.delete(key);
    });
  }
  if (unsaved.size === 0 && storageProblem.peek() === PROBLEMS.full) storageProblem.value = undefined;
}

addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

interface Format<T> {
  name: string;
  version: number;
  /** Checks stored data of this version or an older one, and brings it up to date. Undefined: not usable. */
  parse: (data: Record<string, unknown>, version: number) => T | undefined;
}

/**
 * Objects kept in the browser, each under a key of its own, `marelle:NAME:ID`, as `{ version, data }`, so that two
 * tabs only ever compete for one object. Reading in a component re-renders it on a change, from any tab.
 */
export class Store<T extends object> {
  private readonly changes = signal(0);
  private readonly prefix: string;

  constructor(private readonly format: Format<T>) {
    this.prefix = `marelle:${format.name}:`;
    window.addEventListener("storage", ({ key }) => (key === null || key.startsWith(this.prefix)) && this.changed());
  }

  get(id: string): T | undefined {
    this.changes.value;
    const stored = this.read(id);
    return stored && stored.version <= this.format.version ? this.format.parse(stored.data, stored.version) : undefined;
  }

  /** Whether anything is kept under this id, even in a format too new to be read. */
  has(id: string): boolean {
    return this.read(id) !== undefined;
  }

  all(): [id: string, value: T][] {
    this.changes.value;
    const keys = new Set([...(attempt(Object.keys) ?? []), ...unsaved.keys()]);
    const ids = [...keys].filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
    return ids.flatMap((id) => {
      const value = this.get(id);
      return value ? [[id, value] as [string, T]] : [];
    });
  }

  /** Never throws: a failure goes to `storageProblem`, and the value stays readable in this tab. */
  set(id: string, data: T) {
    if ((this.read(id)?.version ?? 0) > this.format.version) {
      storageProblem.value = PROBLEMS.newer;
      return;
    }
    unsaved.set(this.prefix + id, JSON.stringify({ version: this.format.version, data }));
    flush();
    this.changed();
  }

  remove(id: string) {
    unsaved.delete(this.prefix + id);
    attempt((storage) => storage.removeItem(this.prefix + id));
    flush();
    this.changed();
  }

  private changed() {
    this.changes.value = this.changes.peek() + 1;
  }

  private read(id: string): { version: number; data: Record<string, unknown> } | undefined {
    const key = this.prefix + id;
    try {
      const stored = JSON.parse(unsaved.get(key) ?? attempt((storage) => storage.getItem(key)) ?? "");
      return typeof stored.version === "number" ? { version: stored.version, data: Object(stored.data) } : undefined;
    } catch {
      return undefined;
    }
  }
}
