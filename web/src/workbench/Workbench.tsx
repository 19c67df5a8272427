import type { EditorView } from "@codemirror/view";
import { CircleStop, FastForward, Footprints, Maximize2, Minimize2, Play } from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Editor } from "../editor/Editor.tsx";
import { Palette } from "../editor/Palette.tsx";
import { ProblemCount, ProblemList } from "../editor/ProblemList.tsx";
import { Console } from "../run/Console.tsx";
import { Controls } from "../stepper/Controls.tsx";
import { Button } from "../ui/Button.tsx";
import { Views } from "../views/Views.tsx";
import { GivenInput } from "./GivenInput.tsx";
import type { Session } from "./Session.ts";
import { Splitter } from "./Splitter.tsx";
import "./workbench.css";
import "./panes.css";

interface Props {
  session: Session;
  /** Names the files that are downloaded from it. */
  name: string;
  /**
   * - full: fills the page.
   * - exercise: as tall as its text, with the palette; the results appear with the first run.
   * - snippet: the same, without the palette.
   */
  layout: "full" | "exercise" | "snippet";
  /** More buttons, at the end of the bar that runs the program. */
  children?: ComponentChildren;
}

/** An editor with all that runs, steps and shows its program. */
export function Workbench({ session, name, layout, children }: Props) {
  const view = useRef<EditorView>(null);
  const root = useRef<HTMLDivElement>(null);
  const [isSpread, setSpread] = useState(false);
  useEffect(() => session.watch(), [session]);
  const showConsole = () => bringIntoView(root.current, ".workbench-grid:not(.stepped) .console");
  const launch = async (how: "run" | "step") => {
    const launched = session.launch(how);
    if (how === "run") requestAnimationFrame(showConsole);
    await launched;
    requestAnimationFrame(() => (how === "step" ? takeTimeline(root.current) : showConsole()));
  };
  const enter = async (entry: string | null) => {
    await session.enter(entry);
    // The field is gone, and the focus with it.
    requestAnimationFrame(() => document.activeElement === document.body && takeTimeline(root.current));
  };
  const timeline = session.timeline.value;
  const isStepped = session.isOnStep.value || (timeline !== undefined && session.isStepping.value);
  useEffect(() => bringIntoView(root.current, ".stepped"), [isStepped]);
  const isFull = layout === "full";
  useEffect(() => void (isFull && !session.source.peek() && view.current?.focus()), [session]);
  return (
    <div class={`workbench ${isFull ? "full" : "embedded"}`} ref={root}>
      <div class={`workbench-grid ${isStepped ? "stepped" : ""} ${isSpread ? "spread" : ""}`}>
        <div class="workbench-text card">
          <div class="run-bar">
            <RunButtons session={session} onLaunch={launch} />
            <ProblemCount session={session} />
            {children}
          </div>
          {layout !== "snippet" && <Palette view={view} />}
          <Editor session={session} view={view} onLaunch={launch} />
          <ProblemList session={session} view={view} />
          <GivenInput session={session} />
        </div>
        {(isFull || session.run.value) && (
          <div class="workbench-console card">
            <Console session={session} onEnter={enter} />
          </div>
        )}
        {(isFull || session.run.value) && (
          <div class="workbench-views card">
            <Views session={session} name={name} />
            {isFull && (
              <Button
                label={isSpread ? "Revoir l’éditeur" : "Donner toute la place à cette vue"}
                icon={isSpread ? Minimize2 : Maximize2}
                tone="quiet"
                shown="never"
                onClick={() => setSpread(!isSpread)}
              />
            )}
          </div>
        )}
        {isFull && <Splitter axis="columns" />}
        {isFull && <Splitter axis="rows" />}
        {timeline && (
          <div class="workbench-timeline card">
            <Controls session={session} timeline={timeline} />
          </div>
        )}
      </div>
    </div>
  );
}

function RunButtons({ session, onLaunch }: { session: Session; onLaunch: (how: "run" | "step") => void }) {
  const run = session.run.value;
  const isOnStep = session.isOnStep.value;
  const canResume = isOnStep || run?.phase.value === "paused";
  return (
    <>
      <Button
        label={canResume ? "Continuer" : "Exécuter"}
        icon={canResume ? FastForward : Play}
        tone="primary"
        title={canResume ? "Jusqu’au prochain point d’arrêt, ou jusqu’à la fin" : "Ctrl + Entrée"}
        onClick={() => (canResume ? session.resume() : onLaunch("run"))}
      />
      <Button
        label={isOnStep ? "Avancer" : "Pas à pas"}
        icon={Footprints}
        title={isOnStep ? "D’une étape" : "Ctrl + Maj + Entrée"}
        onClick={() => (isOnStep ? session.seek((session.timeline.value?.position.value ?? 0) + 1) : onLaunch("step"))}
      />
      {(run?.isAlive || isOnStep) && (
        <Button label="Arrêter" icon={CircleStop} shown="wide" onClick={() => session.stop()} />
      )}
    </>
  );
}

function bringIntoView(root: HTMLElement | null, selector: string) {
  root?.querySelector(selector)?.scrollIntoView({ block: "nearest" });
}

/** The arrow keys then walk through the steps. */
function takeTimeline(root: HTMLElement | null) {
  if (root?.querySelector(".console-entry")) return;
  root?.querySelector<HTMLElement>("input[type=range]")?.focus({ preventScroll: true });
}
