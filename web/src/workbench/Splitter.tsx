import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

const LEAST = 10;
const KEY_STEP = 5;

const AXES = {
  columns: {
    label: "Largeur de l’éditeur",
    panes: [".workbench-text", ".workbench-views"],
    sides: ["left", "right"],
    keys: ["ArrowLeft", "ArrowRight"],
    percent: signal<number | undefined>(undefined),
  },
  rows: {
    label: "Hauteur des vues",
    panes: [".workbench-views", ".workbench-console"],
    sides: ["top", "bottom"],
    keys: ["ArrowUp", "ArrowDown"],
    percent: signal<number | undefined>(undefined),
  },
} as const;

/** The gap between two panes, to drag. Until it is, and after a double click, the style sheet shares the room out. */
export function Splitter({ axis }: { axis: keyof typeof AXES }) {
  const { label, panes, sides, keys, percent } = AXES[axis];
  const handle = useRef<HTMLHRElement>(null);
  const chosen = percent.value;
  useLayoutEffect(() => {
    const ratio = chosen === undefined ? null : `${(100 - chosen) / chosen}fr`;
    handle.current?.parentElement?.style.setProperty(`--chosen-${axis}`, ratio);
  }, [chosen]);

  const edge = (pane: 0 | 1, side: 0 | 1) =>
    handle.current?.parentElement?.querySelector(panes[pane])?.getBoundingClientRect()[sides[side]] ?? 0;
  const moveTo = (pixel: number, nudge = 0) => {
    const wanted = (100 * (pixel - edge(0, 0))) / (edge(1, 1) - edge(0, 0)) + nudge;
    percent.value = Math.max(LEAST, Math.min(100 - LEAST, wanted));
  };
  const drag = ({ pointerId, clientX, clientY }: PointerEvent) =>
    handle.current?.hasPointerCapture(pointerId) && moveTo(axis === "columns" ? clientX : clientY);
  const press = (event: KeyboardEvent) => {
    if (event.key !== keys[0] && event.key !== keys[1]) return;
    event.preventDefault();
    moveTo(edge(0, 1), event.key === keys[0] ? -KEY_STEP : KEY_STEP);
  };
  return (
    <hr
      ref={handle}
      class={`splitter ${axis}`}
      tabIndex={0}
      title={label}
      aria-orientation={axis === "columns" ? "vertical" : "horizontal"}
      aria-valuenow={Math.round(chosen ?? 50)}
      onPointerDown={({ pointerId }) => handle.current?.setPointerCapture(pointerId)}
      onPointerMove={drag}
      onKeyDown={press}
      onDblClick={() => (percent.value = undefined)}
    />
  );
}
