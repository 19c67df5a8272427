import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { tags } from "@lezer/highlight";

/** Tokens get classes, and `editor.css` colours them from the design tokens. */
export const colouring = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.keyword, class: "tok-keyword" },
    { tag: tags.typeName, class: "tok-type" },
    { tag: tags.standard(tags.variableName), class: "tok-builtin" },
    { tag: tags.string, class: "tok-text" },
    { tag: [tags.number, tags.bool], class: "tok-number" },
    { tag: tags.comment, class: "tok-comment" },
  ]),
);

export const french = EditorState.phrases.of({
  Find: "Chercher",
  Replace: "Remplacer par",
  next: "Suivant",
  previous: "Précédent",
  all: "Tous",
  "match case": "Respecter la casse",
  regexp: "Expression régulière",
  "by word": "Mots entiers",
  replace: "Remplacer",
  "replace all": "Tout remplacer",
  close: "Fermer",
  "current match": "occurrence",
  "on line": "à la ligne",
  "replaced $ matches": "$ occurrences remplacées",
  "replaced match on line $": "occurrence remplacée à la ligne $",
  "Go to line": "Aller à la ligne",
  go: "Aller",
  Completions: "Propositions",
  "Control character": "Caractère invisible",
  "Selection deleted": "Sélection supprimée",
});
