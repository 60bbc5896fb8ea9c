// The plain text that a regular expression needs, by which it can be looked up.

const PIECE = /\\x[\da-f]{2}|\\u[\da-f]{4}|\\[^]|\[(?:\\[^]|[^\]\\])*\]|\{\d*,?\d*\}|[^]/gi;
const BREAK = '\0';

/** In lower case. Every match holds one of them. An empty one is in every text. */
export function literalsOf(pattern: string): string[] {
  const alternatives = [''];
  let depth = 0;
  for (const piece of pattern.match(PIECE) ?? []) {
    const last = alternatives.length - 1;
    if (piece === '(' || piece === ')') depth += piece === '(' ? 1 : -1;
    if (depth > 0) alternatives[last] += BREAK;
    else if (piece === '|') alternatives.push('');
    // What stands before these may be left out.
    else if (/^(?:[?*]|\{.*\})$/.test(piece))
      alternatives[last] = alternatives[last].slice(0, -1) + BREAK;
    else alternatives[last] += /^(?:\\\W|[^.+^$)])$/.test(piece) ? piece.at(-1) : BREAK;
  }
  return alternatives.map((text) =>
    text
      .toLowerCase()
      .split(BREAK)
      .reduce((longest, run) => (run.length > longest.length ? run : longest)),
  );
}
