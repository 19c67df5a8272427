import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";

const DEEPEST = 16;

function hang({ state: { doc }, viewport }: EditorView): DecorationSet {
  const marks = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { text, from } = doc.line(number);
    // A tab's width depends on where the line starts, so such a line is left alone.
    const columns = text.includes("\t") ? 0 : Math.min(DEEPEST, text.length - text.trimStart().length + 2);
    marks.push(Decoration.line({ attributes: { style: `--hang: ${columns}ch` } }).range(from));
  }
  return Decoration.set(marks);
}

/** A line too long for the screen goes on a little to the right of where it began, so that blocks stay visible. */
export const wrapping = [
  EditorView.lineWrapping,
  ViewPlugin.define(
    (view) => ({
      marks: hang(view),
      update({ docChanged, viewportChanged }) {
        if (docChanged || viewportChanged) this.marks = hang(view);
      },
    }),
    { decorations: ({ marks }) => marks },
  ),
];
