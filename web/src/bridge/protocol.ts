export interface Launch {
  kind: "launch";
  base: string;
  package: string;
  sizes: Record<string, number>;
  mostMemory: number;
}

export type ToWorker = Launch | { kind: "call"; id: number; name: string; json: string };

export type FromWorker =
  | { kind: "progress"; fraction: number }
  | { kind: "ready" }
  | { kind: "failed" }
  | { kind: "news"; json: string }
  | { kind: "answer"; id: number; json: string };

/** What `bridge.call` returns in Python. */
export type Answer = { value: unknown } | { refusal: string; fault?: string };
