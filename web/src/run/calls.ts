import { remote } from "../bridge/bridge.ts";
import type { Problem, Range } from "../editor/problems.ts";
import type { Transcript } from "./transcript.ts";

/** All that a run depends on: with it, Python plays the same run again. */
export interface Script {
  source: string;
  seed: number;
  entries: string[];
  /** No entry will follow these. */
  closed: boolean;
  files: Record<string, string>;
}

/** What a waiting `Lire` asks for, such as « n : entier », and where its line starts. */
export interface Wanted extends Range {
  text: string;
}

export interface Progress {
  state: "running" | "reading" | "done";
  /** How long the program asks to wait before it goes on. */
  delayMs: number;
  wanted: Wanted | null;
  /** Null if it has not changed. */
  transcript: Transcript | null;
  /** Where the run failed, then its warnings. */
  problems: Problem[];
  drawing: string | null;
  files: Record<string, string> | null;
}

export interface Trace {
  /** The line of each step. */
  lines: number[];
  /** The run has more steps than were recorded. */
  isCut: boolean;
}

export type Value = {
  /** What the current step did with it. */
  mark: "" | "changed" | "used";
} & (
  | { kind: "simple"; text: string | null; number: number | null }
  | { kind: "array"; first: number; cells: Value[]; length: number }
  | { kind: "record"; fields: [string, Value][] }
);

export interface Variable {
  name: string;
  type: string;
  value: Value;
  /** For each dimension, the variables that index it. */
  pointers: { name: string; index: number }[][];
}

export interface Frame {
  title: string;
  variables: Variable[];
  /** How many calls between the previous frame and this one are left out. */
  skipped: number;
}

export interface Moment {
  index: number;
  place: Range & { line: number };
  narration: string;
  truth: boolean | null;
  /** The `data-debut` and `data-fin` of its box in the flowchart. */
  box: [number, number];
  frames: Frame[];
  transcript: Transcript;
}

export const startRun = remote<{ run: number; script: Script }, Problem[]>("running.start");
export const advanceRun = remote<{ run: number; entries: (string | null)[] }, Progress>("running.advance");
export const stopRun = remote<{ run: number }, Progress | null>("running.stop");
export const recordRun = remote<{ script: Script }, Trace>("stepping.trace");
export const seeMoment = remote<{ script: Script; index: number }, Moment>("stepping.moment");
