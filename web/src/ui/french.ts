const DIGITS = new Intl.NumberFormat("fr");

export function number(value: number): string {
  return DIGITS.format(value);
}

/** `count(2, "erreur")` is « 2 erreurs ». In French, 0 and 1 take the singular. */
export function count(value: number, singular: string, plural = `${singular}s`): string {
  return `${number(value)} ${value < 2 ? singular : plural}`;
}

/** Keeps a line from breaking inside guillemets or before `:`, `;`, `?` and `!`. For prose, never for code. */
export function typeset(text: string): string {
  return text.replace(/(?<=«) | (?=[»:;?!])/g, "\u00a0");
}
