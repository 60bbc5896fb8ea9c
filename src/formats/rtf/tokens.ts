// Splits RTF into braces, control words and text.
import { asText } from '../../bytes/bytes.ts';

export type RtfToken =
  | { kind: 'open' }
  | { kind: 'close'; end: number }
  | { kind: 'word'; word: string; number: number | null }
  /** `\*`, after which a reader skips the group if it does not know the next word. */
  | { kind: 'optional' }
  /** One character for each byte. */
  | { kind: 'text' | 'escaped'; text: string }
  | { kind: 'binary'; bytes: Uint8Array };

/** A brace, a control word with its number, an escaped byte, or another escaped character. */
const TOKEN = /[{}]|\\(?:([a-zA-Z]{1,250})(-?\d{1,250})? ?|'([^]{2})|([^]))/g;

export function* rtfTokens(bytes: Uint8Array): Generator<RtfToken> {
  const text = asText(bytes);
  const tokens = new RegExp(TOKEN);
  let at = 0;
  for (let token; (token = tokens.exec(text)); at = tokens.lastIndex) {
    const [whole, word, number, byte, symbol] = token;
    if (token.index > at) yield { kind: 'text', text: text.slice(at, token.index) };
    if (whole === '{') yield { kind: 'open' };
    else if (whole === '}') yield { kind: 'close', end: tokens.lastIndex };
    else if (word === 'bin') {
      const start = tokens.lastIndex;
      tokens.lastIndex = Math.min(text.length, start + Math.max(0, Number(number ?? 0)));
      yield { kind: 'binary', bytes: bytes.subarray(start, tokens.lastIndex) };
    } else if (word) yield { kind: 'word', word, number: number ? Number(number) : null };
    else if (byte) yield { kind: 'escaped', text: String.fromCharCode(parseInt(byte, 16)) };
    else if (symbol === '*') yield { kind: 'optional' };
    else yield { kind: 'escaped', text: '\\{}'.includes(symbol) ? symbol : '' };
  }
  if (at < text.length) yield { kind: 'text', text: text.slice(at) };
}
