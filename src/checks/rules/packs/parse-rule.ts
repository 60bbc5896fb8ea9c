// Takes apart a rules file that holds one rule, as every file of the packs does.
import { tokensOf, type Token } from '../tokens.ts';

export interface Pattern {
  /** With its `$`. */
  name: string;
  /** A quoted text, a regular expression between slashes, or hex between braces with no spaces. */
  value: string;
  modifiers: string[];
}

export interface ParsedRule {
  name: string;
  /** The first value of each key, without quotes. */
  meta: Record<string, string>;
  patterns: Pattern[];
  condition: string[];
}

/** `tokens` are those of `strings` sections. */
export function parsePatterns(tokens: string[]): Pattern[] {
  const starts = tokens.flatMap((token, i) => (token.startsWith('$') ? [i] : []));
  return starts.map((start, i) => {
    const [name, , ...rest] = tokens.slice(start, starts[i + 1]);
    const length = rest[0] === '{' ? rest.indexOf('}') + 1 : 1;
    return { name, value: rest.slice(0, length).join(''), modifiers: rest.slice(length) };
  });
}

/** Null if the file holds no rule, or several. */
export function parseRule(source: string): ParsedRule | null {
  const tokens = [...tokensOf(source)];
  const textsIn = (wanted: Token['section']): string[] =>
    tokens.filter(({ section }) => section === wanted).map(({ text }) => text);
  const [outline, metaTokens] = [textsIn(null), textsIn('meta')];
  if (outline.filter((text) => text === 'rule').length !== 1) return null;
  const meta: ParsedRule['meta'] = {};
  for (const [i, text] of metaTokens.entries()) {
    if (text === '=') meta[metaTokens[i - 1]] ??= metaTokens[i + 1].replace(/^"|"$/g, '');
  }
  return {
    name: outline[outline.indexOf('rule') + 1],
    meta,
    patterns: parsePatterns(textsIn('strings')),
    condition: textsIn('condition').slice(1),
  };
}

/** Without comments and indentation, which are most of a generated rule. */
export function minify(source: string): string {
  let [short, end] = ['', 0];
  for (const { text, index } of tokensOf(source)) {
    short += index > end ? ` ${text}` : text;
    end = index + text.length;
  }
  return short;
}
