import { computed, effect, signal, untracked } from "@preact/signals";
import { Checker } from "../editor/problems.ts";
import { recordRun } from "../run/calls.ts";
import { Run } from "../run/Run.ts";
import { BLANK } from "../run/transcript.ts";
import { Timeline } from "../stepper/Timeline.ts";

/** What a run is given in advance, instead of asking the pupil. */
export interface Given {
  /** One entry a line. The input ends after them. */
  input?: string;
  seed?: number;
  files?: Record<string, string>;
}

// A plain run goes much faster than a recorded one: in so many slices it passes the last step that can be recorded.
const LOOKAHEAD_SLICES = 10;
// Recording plays the run again from its start: at each `Lire`, that is only worth it for a short run.
const SHORT_RUN_SLICES = 3;

/** One program being worked on: its text, its problems, its run and the position in that run. */
export class Session {
  readonly source = signal("");
  readonly given = signal<Given>({});
  readonly checker = new Checker(this.source);
  readonly breakpoints = signal<ReadonlySet<number>>(new Set());
  readonly run = signal<Run | undefined>(undefined);
  readonly timeline = signal<Timeline | undefined>(undefined);
  readonly isRecording = signal(false);
  /** Why the run has no timeline, if the engine gave up on recording it. */
  readonly recordingFailure = signal<string | undefined>(undefined);
  /** The pupil is walking through the steps, rather than letting the program run. */
  readonly isStepping = signal(false);
  /** The run is ahead of the step that will be shown, so what it writes is held back. */
  readonly isLookingAhead = signal(false);
  /** The files that the next run will find. */
  readonly files = signal<Record<string, string>>({});
  /** Its text is only to be run and stepped. Set before it is first shown. */
  isReadOnly = false;

  /** The step on show, unless the present is. */
  readonly step = computed(() => (this.timeline.value?.isAtEnd.value ? undefined : this.timeline.value?.moment.value));
  /** For what need not be drawn again at each step. */
  readonly isOnStep = computed(() => this.step.value !== undefined);
  readonly transcript = computed(() => {
    const held = this.isLookingAhead.value
      ? (this.timeline.value?.moment.value ?? { transcript: BLANK })
      : this.step.value;
    return held?.transcript ?? this.run.value?.transcript.value ?? BLANK;
  });
  readonly isRunCurrent = computed(() => this.run.value?.script.source === this.source.value);

  constructor(source: string, given: Given = {}) {
    this.source.value = source;
    this.given.value = given;
    this.files.value = given.files ?? {};
  }

  /** Follows the text while the session is on screen. Returns the way to stop. */
  watch(): () => void {
    const stops = [
      this.checker.watch(),
      effect(() => {
        if (!this.isRunCurrent.value) untracked(() => this.abandon());
      }),
      effect(() => {
        this.files.value = this.run.value?.files.value ?? this.files.peek();
      }),
      () => void this.run.peek()?.stop(),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  /** Runs from the start: to the end or the first breakpoint, or else only to the first step. */
  async launch(how: "run" | "step") {
    this.abandon();
    const { input, seed = Math.floor(Math.random() * 2 ** 31) } = this.given.value;
    const entries = input ? input.replace(/\n$/, "").split("\n") : [];
    this.isStepping.value = how === "step";
    const run = new Run({ source: this.source.value, seed, entries, closed: !!input, files: this.files.value });
    this.run.value = run;
    await this.proceed(run, 0);
  }

  /** Answers the `Lire` that is waiting; null ends the input. */
  async enter(entry: string | null) {
    const run = this.run.value;
    if (run?.phase.value !== "reading") return;
    run.enter(entry);
    await this.proceed(run, this.timeline.value?.end ?? 0);
  }

  /** Goes on to the next breakpoint, or else to the end. */
  async resume() {
    const [run, timeline] = [this.run.value, this.timeline.value];
    if (!run || !timeline) return;
    this.isStepping.value = false;
    const hit = timeline.nextOn(this.breakpoints.value, timeline.position.value);
    await timeline.seek(hit ?? timeline.end);
    if (hit === undefined && run.phase.value === "paused") await this.proceed(run, timeline.end);
  }

  /** Looks at a step. From then on, an entry leads to the next step rather than to the end. */
  seek(position: number) {
    this.isStepping.value = true;
    void this.timeline.value?.seek(position);
  }

  async stop() {
    const [run, timeline] = [this.run.value, this.timeline.value];
    if (!run) return;
    const isRecorded = timeline?.script === run.script;
    this.isStepping.value = false;
    void timeline?.seek(timeline.end);
    if ((await run.stop()) && !isRecorded) await this.record(run, (recorded) => recorded.end);
  }

  private abandon() {
    void this.run.value?.stop();
    this.timeline.value = undefined;
    this.recordingFailure.value = undefined;
    this.isLookingAhead.value = false;
  }

  /** Lets the run go on, then shows its first step of interest from `from` on. */
  private async proceed(run: Run, from: number) {
    const hasStops = this.isStepping.value || this.breakpoints.value.size > 0;
    const looksAhead = hasStops && !this.timeline.value?.trace.isCut;
    this.isLookingAhead.value = looksAhead;
    await run.proceed(looksAhead ? LOOKAHEAD_SLICES : undefined);
    const phase = run.phase.value;
    if (phase === "reading" && !looksAhead && run.fullSlices > SHORT_RUN_SLICES) {
      this.timeline.value = undefined;
    } else if (phase === "done" || phase === "paused" || phase === "reading") {
      await this.record(run, (recorded) =>
        this.isStepping.value ? from : (recorded.nextOn(this.breakpoints.value, from - 1) ?? recorded.end),
      );
    }
    if (this.run.value !== run) return;
    this.isLookingAhead.value = false;
    // Past what is recorded, there is nothing left to stop at.
    if (run.phase.value === "paused" && !this.step.value) await run.proceed();
  }

  private async record(run: Run, choose: (timeline: Timeline) => number) {
    const { script } = run;
    const isWanted = () => this.run.value === run && run.script === script && this.isRunCurrent.value;
    if (!isWanted()) return;
    this.isRecording.value = true;
    const trace = await recordRun({ script }).catch((error: Error) => {
      if (isWanted()) this.recordingFailure.value = error.message;
      return undefined;
    });
    const timeline = trace && new Timeline(script, trace);
    await timeline?.seek(choose(timeline));
    this.isRecording.value = false;
    if (isWanted()) this.timeline.value = timeline;
  }
}
