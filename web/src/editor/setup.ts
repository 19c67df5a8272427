import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { colouring, french } from "./theme.ts";
import { wrapping } from "./wrapping.ts";

/** What every editor has, whatever its language. */
export function basics(label: string): Extension {
  return [
    french,
    colouring,
    history(),
    bracketMatching(),
    closeBrackets(),
    highlightSpecialChars(),
    indentUnit.of("    "),
    wrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    keymap.of([indentWithTab, ...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
  ];
}
