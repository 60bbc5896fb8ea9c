// Finds which of the rules' features a name, a number, a string or some data is.
import { hexToBytes } from '@noble/hashes/utils.js';
import { startsWith } from '../../bytes/bytes.ts';
import type { Feature } from './rules.ts';

const GRAM = 4;
const NONE: number[] = [];

interface Pattern {
  id: number;
  test(text: string): boolean;
}

function add<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!map.get(key)?.push(value)) map.set(key, [value]);
}

/** The last four characters as one number, which a search can keep up to date as it goes. */
const nextGram = (gram: number, character: number): number =>
  ((gram << 7) | (character & 0x7f)) & 0xfff_ffff;
const lastGramOf = (text: string): number =>
  [...text].reduce((gram, character) => nextGram(gram, character.charCodeAt(0)), 0);

function patternOf({ kind, value }: Feature, id: number): Pattern {
  const written = String(value);
  if (kind === 'substring') return { id, test: (text) => text.includes(written) };
  const end = written.lastIndexOf('/');
  // Wildcards at the ends change no answer, and make a long string slow.
  const source = written.slice(1, end).replace(/^\.\*(?!\?)|(?<!\\)\.\*$/g, '');
  const pattern = new RegExp(source, `s${written.slice(end + 1)}`);
  return { id, test: (text) => pattern.test(text) };
}

export class FeatureIndex {
  private readonly exact = new Map<string, Map<string | number, number>>();
  private readonly patternsByGram = new Map<number, Pattern[]>();
  private readonly otherPatterns: Pattern[] = [];
  private readonly bytesByFirst = new Map<number, [Uint8Array, number][]>();

  constructor(features: Feature[]) {
    features.forEach((feature, id) => {
      const { kind, value, literals } = feature;
      if (kind === 'bytes') {
        const bytes = hexToBytes(String(value));
        add(this.bytesByFirst, bytes[0], [bytes, id]);
      } else if (!literals) {
        this.exact.set(kind, (this.exact.get(kind) ?? new Map()).set(value, id));
      } else if (literals.every(({ length }) => length >= GRAM)) {
        const pattern = patternOf(feature, id);
        for (const literal of literals) add(this.patternsByGram, lastGramOf(literal), pattern);
      } else this.otherPatterns.push(patternOf(feature, id));
    });
  }

  idOf(kind: string, value: string | number): number | undefined {
    return this.exact.get(kind)?.get(value);
  }

  inText(text: string): number[] {
    const lowered = text.toLowerCase();
    let candidates: Set<Pattern> | undefined;
    for (let i = 0, gram = 0; i < lowered.length; i++) {
      const patterns = this.patternsByGram.get((gram = nextGram(gram, lowered.charCodeAt(i))));
      if (patterns) for (const pattern of patterns) (candidates ??= new Set()).add(pattern);
    }
    const same = this.idOf('string', text);
    const ids = same === undefined ? [] : [same];
    for (const { id, test } of this.otherPatterns) if (test(text)) ids.push(id);
    for (const { id, test } of candidates ?? []) if (test(text)) ids.push(id);
    return ids;
  }

  atStartOf(data: Uint8Array, offset: number): number[] {
    const candidates = this.bytesByFirst.get(data[offset]);
    return (
      candidates?.flatMap(([bytes, id]) => (startsWith(data, bytes, offset) ? id : [])) ?? NONE
    );
  }
}
