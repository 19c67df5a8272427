/** Slow calls, one at a time, in a worker of their own: they hold up neither the moves nor the editor. */

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Bridge, engine } from "../../bridge/bridge.ts";

/** Starting a worker again takes seconds, so a search that nobody waits for gets a moment to end by itself. */
const GRACE_MS = 1500;
const IDLE_MS = 120_000;

export const solver = new Bridge();

/** What the player is waiting for. */
export const thought = signal<{ label: string } | undefined>(undefined);

let running: Promise<unknown> | undefined;
let idleTimer: number | undefined;

/** The result of `task`, or undefined as soon as it is given up. */
export function think<T>(label: string, task: () => Promise<T>): Promise<T | undefined> {
  giveUp();
  const mine = { label };
  thought.value = mine;
  return new Promise((resolve, reject) => {
    const unsubscribe = thought.subscribe((current) => current !== mine && resolve(undefined));
    inTurn(() => (thought.peek() === mine ? task() : Promise.resolve(undefined)))
      .then(resolve, reject)
      .finally(() => {
        unsubscribe();
        if (thought.peek() === mine) thought.value = undefined;
      });
  });
}

async function inTurn<T>(task: () => Promise<T>): Promise<T> {
  while (running) await running;
  const result = task();
  running = Promise.allSettled([result]).then(() => {
    running = undefined;
  });
  return result;
}

export function giveUp() {
  if (!thought.peek()) return;
  thought.value = undefined;
  const abandoned = running;
  const stop = () => {
    if (!abandoned || running !== abandoned) return;
    if (solver.state.peek() === "ready") solver.restart();
    else setTimeout(stop, GRACE_MS);
  };
  setTimeout(stop, GRACE_MS);
}

/** Has the solver ready while a game is shown, and frees its memory a while after. */
export function useSolver() {
  const isEngineReady = engine.state.value === "ready";
  useEffect(() => {
    // After the engine, whose files are then in the browser's cache.
    if (!isEngineReady) return;
    clearTimeout(idleTimer);
    solver.wake();
    return () => {
      idleTimer = window.setTimeout(() => solver.end(), IDLE_MS);
    };
  }, [isEngineReady]);
}
