// Splits YARA source into tokens, for the little that we must know of a rule before YARA-X sees it.

// Every closing delimiter is optional, so that an unclosed one costs a single pass.
const TOKEN = new RegExp(
  [
    /\/\/[^\n]*/,
    /\/\*[^]*?(?:\*\/|$)/,
    /"""[^]*?(?:"""|$)/,
    /"[^"\\\n]*(?:\\[^\n][^"\\\n]*)*"?/,
    // YARA divides with a backslash, so a slash always opens a regular expression.
    /\/[^/\\\n]*(?:\\[^\n][^/\\\n]*)*\/?[is]*/,
    /\$\w*\*?|[#@]?\w+|[=!<>]=|\.\.|\S/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

export interface Token {
  text: string;
  index: number;
  /** The part of a rule that it lies in, or null for imports, rules' names and the labels. */
  section: 'meta' | 'strings' | 'condition' | null;
}

/** Comments are left out. */
export function* tokensOf(source: string): Generator<Token> {
  let section: Token['section'] = null;
  for (const { 0: text, index } of source.matchAll(TOKEN)) {
    if (text.startsWith('//') || text.startsWith('/*')) continue;
    if (text === 'meta' || text === 'strings' || text === 'condition') {
      section = text;
      yield { text, index, section: null };
      continue;
    }
    if (text === '}' && section === 'condition') section = null;
    yield { text, index, section };
  }
}
