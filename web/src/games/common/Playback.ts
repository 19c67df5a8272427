import { signal } from "@preact/signals";

const STRETCH = { slow: 2.5, usual: 1, fast: 0.2 };
export type Pace = keyof typeof STRETCH;

/** Repeats a step, at a pace that can change, until it says that it was the last. */
export class Playback {
  readonly isPlaying = signal(false);
  readonly pace = signal<Pace>("usual");
  private timer?: number;
  /** Grows at each pause, so that a step under way knows not to ask for another. */
  private run = 0;

  constructor(
    private readonly beatMs: number,
    private readonly step: () => Promise<boolean | undefined>,
  ) {}

  play() {
    this.pause();
    this.isPlaying.value = true;
    this.wait(this.run, 0.5);
  }

  pause() {
    this.run += 1;
    clearTimeout(this.timer);
    this.isPlaying.value = false;
  }

  toggle() {
    if (this.isPlaying.value) this.pause();
    else this.play();
  }

  stepOnce() {
    this.pause();
    void this.step();
  }

  private wait(run: number, beats: number) {
    const beat = async () => {
      const goesOn = await this.step();
      if (run !== this.run) return;
      if (goesOn) this.wait(run, 1);
      else this.pause();
    };
    this.timer = window.setTimeout(beat, beats * this.beatMs * STRETCH[this.pace.value]);
  }
}
