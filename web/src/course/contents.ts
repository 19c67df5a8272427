/** The course, as `workshop/course/contents.py` describes it. It needs no engine. */

import { loadData } from "../bridge/start.ts";
import type { ProseNode } from "./Prose.tsx";

export type Files = Record<string, string>;

export interface Example {
  language: "algo" | "python";
  source: string;
  entries: string[];
  /** It reads until the end of its input. */
  readsAll: boolean;
}

export interface Lesson {
  name: string;
  title: string;
  summary: string;
  parts: ({ prose: ProseNode[] } | Example)[];
}

export interface Exercise {
  name: string;
  title: string;
  kind: "ecrire" | "corriger" | "predire" | "tracer";
  language: "pseudo-code" | "python" | "au-choix";
  /** Empty for a teacher's exercise that goes with no lesson. */
  lesson: string;
  statement: ProseNode[];
  hints: string[];
  /** The files to hand in. Where the language is the pupil's choice: those in pseudo-code, then those in Python. */
  fileSets: [string[], string[]?];
  starter: Files;
  /** To predict or to trace: the starter file to read, what is typed, and the table's shape. */
  program: string;
  entries: string[];
  columns: string[];
  lines: number[];
  checks: { title: string; isHidden: boolean }[];
  seconds: number;
  /** What the grader needs of a teacher's exercise. The package holds the others. */
  sealed: string | null;
  /** How many of its checks the site lacks. */
  withheld: number;
}

export interface Course {
  lessons: Lesson[];
  exercises: Exercise[];
}

let loaded: Course | undefined;

export async function loadCourse(): Promise<Course> {
  loaded ??= await loadData<Course>("course");
  return loaded;
}

export function exercisesOf(course: Course, lesson: string): Exercise[] {
  return course.exercises.filter((exercise) => exercise.lesson === lesson);
}

export function isPython(file: string): boolean {
  return file.endsWith(".py");
}

/** The starter files that are not handed in, such as data: every run gets them. */
export function suppliedFiles({ starter, fileSets, program }: Exercise): Files {
  const own = [...fileSets.flat(), program];
  return Object.fromEntries(Object.entries(starter).filter(([name]) => !own.includes(name)));
}
