import { snippet } from "@codemirror/autocomplete";
import { insertBlankLine } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import type { RefObject } from "preact";
import { vocabulary } from "./vocabulary.ts";

/** Buttons for the signs that a keyboard lacks, and for each structure. */
export function Palette({ view }: { view: RefObject<EditorView | null> }) {
  const button = (label: string, title: string, write: (editor: EditorView) => void, rank: number) => (
    <button
      key={label}
      type="button"
      class={label.length === 1 ? "sign" : undefined}
      title={title}
      tabIndex={rank === 0 ? 0 : -1}
      // Keeps a phone's keyboard open.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => {
        if (view.current) write(view.current);
        view.current?.focus();
      }}
    >
      {label}
    </button>
  );
  return (
    <div class="palette" role="toolbar" aria-label="Insérer" onKeyDown={moveFocus}>
      {vocabulary.signs.map(([sign, title], rank) => button(sign, title, (editor) => writeSign(editor, sign), rank))}
      {vocabulary.structures.map(([label, template]) =>
        button(label, `Insérer « ${label} »`, (editor) => writeStructure(editor, template), 1),
      )}
    </div>
  );
}

function moveFocus({ key, target }: KeyboardEvent) {
  const { previousElementSibling, nextElementSibling } = target as HTMLElement;
  const next = { ArrowLeft: previousElementSibling, ArrowRight: nextElementSibling }[key];
  (next as HTMLElement | undefined)?.focus();
}

function writeSign(editor: EditorView, sign: string) {
  const { from } = editor.state.selection.main;
  const before = /\S/.test(editor.state.sliceDoc(from - 1, from)) ? " " : "";
  editor.dispatch(editor.state.replaceSelection(`${before}${sign} `), { scrollIntoView: true, userEvent: "input" });
}

/** A structure takes lines of its own, and never replaces what is selected. */
function writeStructure(editor: EditorView, template: string) {
  if (editor.state.doc.lineAt(editor.state.selection.main.to).text.trim()) insertBlankLine(editor);
  const end = editor.state.doc.lineAt(editor.state.selection.main.to).to;
  snippet(template)(editor, null, end, end);
}
