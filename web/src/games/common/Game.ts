import { type ReadonlySignal, signal } from "@preact/signals";
import type { Tone } from "../../ui/Notice.tsx";
import { Playback } from "./Playback.ts";
import { giveUp } from "./thinking.ts";

export interface Message {
  text: string;
  tone?: Tone;
}

/** A game in progress. It lives outside the components, so that it outlasts a visit to another section. */
export abstract class Game {
  readonly message = signal<Message | undefined>(undefined);
  readonly playback: Playback;
  /** The code that the game was started from. */
  abstract readonly code: ReadonlySignal<string | undefined>;
  abstract readonly isUnderWay: ReadonlySignal<boolean>;
  private last: Promise<unknown> = Promise.resolve();

  constructor(beatMs: number) {
    this.playback = new Playback(beatMs, () => this.step());
  }

  abstract open(code: string): Promise<unknown>;

  /** What the game does by itself at each beat of its playback. Whether more can follow. */
  protected abstract step(): Promise<boolean | undefined>;

  /** Stops all that goes on by itself. */
  rest() {
    this.playback.pause();
    giveUp();
  }

  /** Runs after the actions before it, so that no quick key is lost or played on an old position. */
  protected inOrder<T>(action: () => T | Promise<T>): Promise<T | undefined> {
    const result = this.telling(this.last.then(action));
    this.last = result;
    return result;
  }

  /** A player's action takes over from the playback. */
  protected byPlayer(action: () => unknown) {
    this.playback.pause();
    return this.inOrder(action);
  }

  /** A failure becomes the game's message. */
  protected telling<T>(result: Promise<T>): Promise<T | undefined> {
    return result.catch((error: Error) => {
      this.message.value = { text: error.message, tone: "warning" };
      return undefined;
    });
  }
}
