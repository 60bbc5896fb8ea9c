// Splits RTF into groups, and collects the text of those that bear on what opening it does.
import { asText } from '../../bytes/bytes.ts';
import { formatCount } from '../../common/format.ts';
import { stopAt } from '../document/survey.ts';
import { MAX_GROUP_DEPTH } from './limits.ts';

export interface Destination {
  word: string;
  pieces: string[];
}

export interface Groups {
  /** In the order in which they open. */
  destinations: Destination[];
  /** An object is loaded as the document opens, with no click. */
  updatesObject: boolean;
  /** Behind the brace that closes the document. Null if none does. */
  end: number | null;
}

const COLLECTED = new Set(['objdata', 'fldinst', 'template']);
/** A brace, a control word with its number, an escaped byte, or another escaped character. */
const TOKEN = /[{}]|\\(?:([a-zA-Z]{1,250})(-?\d{1,250})? ?|'([^]{2})|([^]))/g;

const hexOf = (bytes: Uint8Array): string =>
  asText(
    new Uint8Array(2 * bytes.length).map((_, i) =>
      '0123456789abcdef'.charCodeAt((bytes[i >> 1] >> (i & 1 ? 0 : 4)) & 15),
    ),
  );

export function readGroups(bytes: Uint8Array): Groups {
  const text = asText(bytes);
  const groups: Groups = { destinations: [], updatesObject: false, end: null };
  const outer: (Destination | null)[] = [];
  let current = null as Destination | null;
  let [at, isIgnorable] = [0, false];
  const tokens = new RegExp(TOKEN);
  for (let token; (token = tokens.exec(text)); at = tokens.lastIndex) {
    const [whole, word, number, byte, symbol] = token;
    if (token.index > at) current?.pieces.push(text.slice(at, token.index));
    const isData = current?.word === 'objdata';
    if (whole === '{') {
      if (outer.push(current) > MAX_GROUP_DEPTH) {
        throw stopAt(`${formatCount(MAX_GROUP_DEPTH)} groups one inside another`);
      }
    } else if (whole === '}') {
      current = outer.pop() ?? null;
      if (outer.length === 0) return { ...groups, end: tokens.lastIndex };
    } else if (word === 'bin') {
      const start = tokens.lastIndex;
      tokens.lastIndex = Math.min(text.length, start + Math.max(0, Number(number ?? 0)));
      if (isData) current!.pieces.push(hexOf(bytes.subarray(start, tokens.lastIndex)));
    } else if (COLLECTED.has(word)) {
      // A field inside a field is a part of its code.
      if (word !== 'fldinst' || current?.word !== word) {
        groups.destinations.push((current = { word, pieces: [] }));
      }
    } else if (word === 'objupdate') groups.updatesObject = true;
    // Word skips a group that opens with \* and a word that it does not know.
    else if (word && isIgnorable) current = null;
    else if (current && !isData) {
      if (byte) current.pieces.push(String.fromCharCode(parseInt(byte, 16)));
      else if (symbol && '\\{}'.includes(symbol)) current.pieces.push(symbol);
      else if (word === 'u') {
        current.pieces.push(String.fromCharCode(Number(number)));
        if (text[tokens.lastIndex] === '?') tokens.lastIndex++;
      }
    }
    isIgnorable = symbol === '*';
  }
  current?.pieces.push(text.slice(at));
  return groups;
}
