import { python } from "@codemirror/lang-python";
import { EditorState, type Extension, Prec } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { pseudoCode } from "../editor/language.ts";
import { highlightStep, marks } from "../editor/marks.ts";
import { basics } from "../editor/setup.ts";
import { isPython } from "./contents.ts";

const WATCHED = Decoration.line({ class: "cm-watched" });

function create(parent: HTMLElement | null, doc: string, label: string, extensions: Extension): EditorView {
  return new EditorView({ parent: parent ?? undefined, doc, extensions: [extensions, basics(label), lineNumbers()] });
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
    ];
    const editor = create(host.current, source.trimEnd(), "Programme à lire", extensions);
    return () => editor.destroy();
  }, [source]);
  return <div class="editor" ref={host} />;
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
    const editor = create(host.current, source.peek(), "Programme Python", [
      Prec.high(keymap.of([{ key: "Mod-Enter", run }])),
      python(),
      marks,
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) source.value = state.doc.toString();
      }),
    ]);
    view.current = editor;
    const stop = source.subscribe((insert) => {
      const { doc } = editor.state;
      if (insert !== doc.toString()) editor.dispatch({ changes: { from: 0, to: doc.length, insert } });
    });
    return () => {
      stop();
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
    if (line) editor.scrollDOM.scrollTop = editor.lineBlockAt(line.from).top - editor.scrollDOM.clientHeight / 2;
  }, [source, faultyLine]);
  return <div class="editor" ref={host} />;
}
