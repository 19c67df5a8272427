import { Pause, Play, StepForward } from "lucide";
import type { ComponentChildren } from "preact";
import { Button } from "../../ui/Button.tsx";
import { Choice } from "../../ui/Choice.tsx";
import type { Playback } from "./Playback.ts";

const PACES = [
  ["slow", "Lent"],
  ["usual", "Normal"],
  ["fast", "Rapide"],
] as const;

interface Props {
  playback: Playback;
  /** The name of one step forward. */
  step: string;
  /** More buttons, beside that one. */
  children?: ComponentChildren;
}

export function PlaybackBar({ playback, step, children }: Props) {
  const isPlaying = playback.isPlaying.value;
  return (
    <div class="game-playback">
      <div class="game-buttons">
        <Button
          label={isPlaying ? "Pause" : "Lecture"}
          icon={isPlaying ? Pause : Play}
          tone="primary"
          onClick={() => playback.toggle()}
        />
        {children}
        <Button label={step} icon={StepForward} shown="never" onClick={() => playback.stepOnce()} />
      </div>
      <Choice
        label="Vitesse"
        options={PACES}
        value={playback.pace.value}
        onChange={(pace) => {
          playback.pace.value = pace;
        }}
      />
    </div>
  );
}
