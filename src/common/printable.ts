// Makes a file's text safe to print.

/** Controls, format characters (right-to-left overrides among them) and line separators. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** Spells out the characters with which a file's text could steer a terminal or reorder a line. */
export function printable(text: string): string {
  return text.replace(INVISIBLE, (character) =>
    character
      .split('')
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      .join(''),
  );
}

/** JSON on one line that parses to the same value and is inert in a terminal. */
export function printableJson(value: unknown): string {
  return printable(JSON.stringify(value));
}
