import { batch, signal } from "@preact/signals";
import { engine } from "../bridge/bridge.ts";
import type { Problem } from "../editor/problems.ts";
import { advanceRun, type Progress, type Script, startRun, stopRun, type Wanted } from "./calls.ts";
import { BLANK } from "./transcript.ts";

export type Phase = "starting" | "refused" | "running" | "paused" | "reading" | "done" | "stopped" | "broken";

// One step may be a single huge computation, which only ending the worker stops.
const PATIENCE_MS = 1500;

/** One execution of a program, in slices between which the worker is free. */
export class Run {
  readonly phase = signal<Phase>("starting");
  readonly transcript = signal(BLANK);
  readonly problems = signal<Problem[]>([]);
  readonly drawing = signal<string | null>(null);
  readonly files = signal<Record<string, string> | null>(null);
  /** Why the engine itself gave up, when the phase is "broken". */
  failure = "";
  wanted: Wanted | null = null;
  /** The time spent computing so far. */
  workMs = 0;
  private id?: number;
  private unsent: (string | null)[] = [];

  constructor(public script: Script) {}

  get isAlive(): boolean {
    return ["starting", "running", "paused", "reading"].includes(this.phase.value);
  }

  /** Goes on until the program reads or ends, or for about `budgetMs`, after which it is paused. */
  async proceed(budgetMs = Number.POSITIVE_INFINITY) {
    try {
      this.id ??= await this.start();
      if (this.id === undefined) return;
      if (!this.isAlive) return void (await stopRun({ run: this.id }));
      this.phase.value = "running";
      const limit = this.workMs + budgetMs;
      while (this.phase.value === "running") await this.advance(this.id, limit);
    } catch (error) {
      if (!this.isAlive) return;
      this.failure = (error as Error).message;
      this.phase.value = "broken";
    }
  }

  /** Answers a `Lire`; null ends the input. */
  enter(entry: string | null) {
    const { entries } = this.script;
    this.script = entry === null ? { ...this.script, closed: true } : { ...this.script, entries: [...entries, entry] };
    this.unsent.push(entry);
  }

  /** The page shows the stop at once. Resolves to whether the worker answered in time. */
  async stop(): Promise<boolean> {
    if (!this.isAlive) return true;
    this.phase.value = "stopped";
    if (this.id === undefined) return false;
    const timer = setTimeout(() => engine.restart(), PATIENCE_MS);
    const last = await stopRun({ run: this.id }).catch(() => undefined);
    clearTimeout(timer);
    if (last) this.show({ ...last, transcript: null });
    return last !== undefined;
  }

  private async start(): Promise<number | undefined> {
    const started = await startRun({ script: this.script });
    if ("run" in started) return started.run;
    this.problems.value = started.errors;
    this.phase.value = "refused";
    return undefined;
  }

  private async advance(run: number, limitMs: number) {
    const before = performance.now();
    const progress = await advanceRun({ run, entries: this.unsent.splice(0) });
    this.workMs += performance.now() - before;
    this.wanted = progress.wanted;
    if (!this.isAlive) return;
    batch(() => {
      this.show(progress);
      this.phase.value = progress.state === "running" && this.workMs > limitMs ? "paused" : progress.state;
    });
    // A run that only looks ahead of the stepper has no reason to wait.
    if (progress.delayMs > 0 && !Number.isFinite(limitMs))
      await new Promise((wake) => setTimeout(wake, progress.delayMs));
  }

  private show({ transcript, problems, drawing, files }: Progress) {
    if (transcript) this.transcript.value = transcript;
    if (problems.length > 0) this.problems.value = problems;
    if (drawing) this.drawing.value = drawing;
    if (files) this.files.value = files;
  }
}
