// Splits RTF into groups, and collects the text of those that bear on what opening it does.
import { asText } from '../../bytes/bytes.ts';
import { stopAt } from '../document/survey.ts';
import { MAX_GROUP_DEPTH } from './limits.ts';
import { rtfTokens } from './tokens.ts';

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

const COLLECTED = new Set(['objdata', 'fldinst', 'fldrslt', 'template']);

const hexOf = (bytes: Uint8Array): string =>
  asText(
    new Uint8Array(2 * bytes.length).map((_, i) =>
      '0123456789abcdef'.charCodeAt((bytes[i >> 1] >> (i & 1 ? 0 : 4)) & 15),
    ),
  );

export function readGroups(bytes: Uint8Array): Groups {
  const groups: Groups = { destinations: [], updatesObject: false, end: null };
  const outer: (Destination | null)[] = [];
  let current = null as Destination | null;
  let [isOptional, followsUnicode] = [false, false];
  for (const token of rtfTokens(bytes)) {
    const isData = current?.word === 'objdata';
    if (token.kind === 'open') {
      if (outer.push(current) > MAX_GROUP_DEPTH) {
        throw stopAt('depth', MAX_GROUP_DEPTH);
      }
    } else if (token.kind === 'close') {
      current = outer.pop() ?? null;
      if (outer.length === 0) return { ...groups, end: token.end };
    } else if (token.kind === 'text') {
      current?.pieces.push(followsUnicode ? token.text.replace(/^\?/, '') : token.text);
    } else if (token.kind === 'escaped') {
      if (!isData) current?.pieces.push(token.text);
    } else if (token.kind === 'binary') {
      if (isData) current!.pieces.push(hexOf(token.bytes));
    } else if (token.kind === 'word') {
      const { word, number } = token;
      if (COLLECTED.has(word)) {
        // A field inside a field is a part of its code.
        if (word !== 'fldinst' || current?.word !== word) {
          groups.destinations.push((current = { word, pieces: [] }));
        }
      } else if (word === 'objupdate') groups.updatesObject = true;
      // Word skips a group that opens with \* and a word that it does not know.
      else if (isOptional) current = null;
      else if (word === 'u' && !isData) current?.pieces.push(String.fromCharCode(number ?? 0));
    }
    isOptional = token.kind === 'optional';
    followsUnicode = token.kind === 'word' && token.word === 'u';
  }
  return groups;
}
