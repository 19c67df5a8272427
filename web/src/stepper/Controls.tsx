import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../ui/Button.tsx";
import { count, number, typeset } from "../ui/french.ts";
import type { Session } from "../workbench/Session.ts";
import type { Timeline } from "./Timeline.ts";
import "./controls.css";

const SPEEDS = [1, 2, 5, 20, 200];
const SHORTEST_TICK_MS = 50;

/** The timeline, with its buttons and the story of the current step. */
export function Controls({ session, timeline }: { session: Session; timeline: Timeline }) {
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(2);
  const position = timeline.position.value;
  const isAtEnd = timeline.isAtEnd.value;

  useEffect(() => {
    if (!isPlaying) return;
    const tick = Math.max(1000 / speed, SHORTEST_TICK_MS);
    const timer = setInterval(() => {
      const from = timeline.position.value;
      const hit = timeline.nextOn(session.breakpoints.value, from) ?? timeline.end;
      const to = Math.min(hit, from + Math.round((speed * tick) / 1000));
      session.seek(to);
      // Playing waits through a `Lire`, and goes on once it is answered.
      if (to === hit && (to < timeline.end || session.run.value?.phase.value !== "reading")) setPlaying(false);
    }, tick);
    return () => clearInterval(timer);
  }, [isPlaying, speed, timeline]);

  const go = (to: number) => {
    setPlaying(false);
    session.seek(to);
  };
  const togglePlay = () => {
    if (!isPlaying && isAtEnd) session.seek(0);
    setPlaying(!isPlaying);
  };
  // A presenter's remote sends the page keys.
  const press = (event: KeyboardEvent) => {
    const act = { " ": togglePlay, PageDown: () => go(position + 1), PageUp: () => go(position - 1) }[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  };
  // Not `disabled`: a button that is would drop the keyboard's focus at either end.
  const move = (to: number, isBlocked: boolean) =>
    ({ tone: "quiet", shown: "never", "aria-disabled": isBlocked, onClick: () => go(to) }) as const;
  const where = isAtEnd ? count(timeline.end, "étape") : `Étape ${number(position + 1)} sur ${number(timeline.end)}`;
  return (
    <section class="controls" aria-label="Déroulement">
      <Narration session={session} timeline={timeline} isQuiet={isPlaying} />
      <div class="controls-buttons">
        <Button label="Première étape" icon={ChevronFirst} {...move(0, position === 0)} />
        <Button label="Étape précédente" icon={ChevronLeft} {...move(position - 1, position === 0)} />
        <Button
          label={isPlaying ? "Pause" : "Animer"}
          icon={isPlaying ? Pause : Play}
          shown="never"
          onClick={togglePlay}
        />
        <Button label="Étape suivante" icon={ChevronRight} {...move(position + 1, isAtEnd)} />
        <Button label="Dernière étape" icon={ChevronLast} {...move(timeline.end, isAtEnd)} />
      </div>
      <input
        type="range"
        aria-label="Frise des étapes"
        aria-valuetext={isAtEnd ? "Fin" : where}
        max={timeline.end}
        value={position}
        style={{ "--done": `${(100 * position) / Math.max(1, timeline.end)}%` }}
        onKeyDown={press}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <span class="controls-where muted">{where}</span>
      <select
        aria-label="Vitesse de l’animation"
        value={speed}
        onChange={(e) => setSpeed(Number(e.currentTarget.value))}
      >
        {SPEEDS.map((value) => (
          <option key={value} value={value}>
            {value} / s
          </option>
        ))}
      </select>
    </section>
  );
}

function Narration({ session, timeline, isQuiet }: { session: Session; timeline: Timeline; isQuiet: boolean }) {
  const step = session.step.value;
  return (
    <p class="narration" aria-live={isQuiet ? "off" : "polite"}>
      {step && <span class="narration-line">Ligne {step.place.line}</span>}
      <span>{typeset(timeline.failure.value ?? step?.narration ?? present(session, timeline))}</span>
    </p>
  );
}

function present(session: Session, { trace, end }: Timeline): string {
  const phase = session.run.value?.phase.value;
  if (trace.isCut) return `La frise et la mémoire s’arrêtent aux ${number(end)} premières étapes de cette exécution.`;
  if (phase === "reading") return "L’algorithme attend une saisie dans la console.";
  if (phase === "running" || phase === "paused") return "L’exécution n’est pas terminée.";
  if (phase === "stopped") return "L’exécution a été arrêtée. Faites glisser la frise pour la revoir, étape par étape.";
  if (session.run.value?.error)
    return "Une erreur a arrêté l’exécution. Reculez sur la frise pour en trouver la cause.";
  return "L’exécution est finie. Faites glisser la frise pour la revoir, étape par étape.";
}
