import { python } from "@codemirror/lang-python";
import { EditorState, type Extension, Prec } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { type Signal, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { pseudoCode } from "../editor/language.ts";
import { highlightStep, markNames, marks } from "../editor/marks.ts";
import { Checker } from "../editor/problems.ts";
import { basics } from "../editor/setup.ts";
import { isPython } from "./contents.ts";

const WATCHED = Decoration.line({ class: "cm-watched" });

// A look at another file and back must not cost the pupil their place, nor the way to undo.
const putAway = new WeakMap<Signal<string>, EditorState>();

function stateOf(doc: string, label: string, extensions: Extension): EditorState {
  return EditorState.create({ doc, extensions: [extensions, basics(label), lineNumbers()] });
}

function scrollTo(editor: EditorView, position: number) {
  editor.scrollDOM.scrollTop = editor.lineBlockAt(position).top - editor.scrollDOM.clientHeight / 2;
}

/** A program to read. `watched` are the lines that a trace table follows. */
export function Listing({ file, source, watched }: { file: string; source: string; watched: number[] }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const marked = EditorView.decorations.of(({ state: { doc } }) =>
      Decoration.set(
        watched.filter((line) => line <= doc.lines).map((line) => WATCHED.range(doc.line(line).from)),
        true,
      ),
    );
    const extensions = [
      isPython(file) ? python() : pseudoCode,
      EditorState.readOnly.of(true),
      EditorView.editable.of(false),
      marked,
      marks,
    ];
    const state = stateOf(source.trimEnd(), "Programme à lire", extensions);
    const editor = new EditorView({ parent: host.current as HTMLElement, state });
    const stop = isPython(file) ? undefined : uncolourNames(editor);
    return () => {
      stop?.();
      editor.destroy();
    };
  }, [source]);
  return <div class="editor" ref={host} />;
}

/** Only the engine can tell a variable from the keyword that it looks like. Returns the way to stop. */
function uncolourNames(editor: EditorView): () => void {
  const checker = new Checker(signal(editor.state.doc.toString()));
  const stopChecking = checker.watch();
  const stopMarking = checker.report.subscribe((report) =>
    editor.dispatch({ effects: markNames(report?.names ?? []) }),
  );
  return () => {
    stopChecking();
    stopMarking();
  };
}

interface Props {
  source: Signal<string>;
  /** The line at which the program failed, or 0. */
  faultyLine: number;
  onRun: () => void;
}

export function PythonEditor({ source, faultyLine, onRun }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  useLayoutEffect(() => {
    const run = () => {
      onRun();
      return true;
    };
    const extensions = [
      Prec.high(keymap.of([{ key: "Mod-Enter", run }])),
      python(),
      marks,
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) source.value = state.doc.toString();
      }),
    ];
    const state = putAway.get(source) ?? stateOf(source.peek(), "Programme Python", extensions);
    const editor = new EditorView({ parent: host.current as HTMLElement, state });
    view.current = editor;
    scrollTo(editor, state.selection.main.head);
    const stop = source.subscribe((insert) => {
      const { doc } = editor.state;
      if (insert !== doc.toString()) editor.dispatch({ changes: { from: 0, to: doc.length, insert } });
    });
    return () => {
      stop();
      putAway.set(source, editor.state);
      editor.destroy();
    };
  }, [source]);
  useLayoutEffect(() => {
    const editor = view.current as EditorView;
    const { doc } = editor.state;
    const line = faultyLine > 0 && faultyLine <= doc.lines ? doc.line(faultyLine) : undefined;
    editor.dispatch({
      effects: highlightStep(editor.state, line && { from: line.from, to: line.to, kind: "failure" }),
    });
    if (line) scrollTo(editor, line.from);
  }, [source, faultyLine]);
  return <div class="editor" ref={host} />;
}
