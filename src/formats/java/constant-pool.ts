// The table of a Java class that holds its texts, and names all that it calls.
import { Cursor } from '../../bytes/cursor.ts';
import { DamageError } from '../../bytes/damage.ts';
import { utf8 } from '../../bytes/reader.ts';

const TAG = { text: 1, long: 5, double: 6, class: 7, string: 8, method: 10, interfaceMethod: 11 };
/** The size of each other kind of entry, by its tag. */
// prettier-ignore
const ENTRY_BYTES: Partial<Record<number, number>> = {
  3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2,
};
/** Java 1.0 wrote version 45. */
const FIRST_VERSION = 44;
/** Every entry could point to the same long text. */
const MAX_NAME_CHARACTERS = 256;

export interface JavaClass {
  name: string;
  /** The release of Java that it needs. */
  version: number;
  strings: string[];
  /** Such as `java.lang.Runtime.exec`. */
  calls: string[];
  /** Its fields, methods and attributes, unparsed. */
  body: Uint8Array;
}

interface PoolEntry {
  tag: number;
  text?: string;
  /** The indexes of other entries. */
  first?: number;
  second?: number;
}

export function parseClass(bytes: Uint8Array): JavaClass {
  const cursor = new Cursor(bytes, 6, false);
  const [version, count] = [cursor.uint16(), cursor.uint16()];
  const pool: (PoolEntry | undefined)[] = [undefined];
  while (pool.length < count) {
    const tag = cursor.uint8();
    if (tag === TAG.text) pool.push({ tag, text: utf8.decode(cursor.bytes(cursor.uint16())) });
    else if (!ENTRY_BYTES[tag]) throw new DamageError('invalid');
    else {
      const [a, b, c, d] = cursor.bytes(ENTRY_BYTES[tag]);
      pool.push({ tag, first: (a << 8) | b, second: (c << 8) | d });
      if (tag === TAG.long || tag === TAG.double) pool.push(undefined);
    }
  }
  const nameAt = (index = 0): string =>
    (pool[pool[index]?.first ?? 0]?.text ?? '').slice(0, MAX_NAME_CHARACTERS).replaceAll('/', '.');
  const ofKind = (...tags: number[]): PoolEntry[] =>
    pool.filter((entry): entry is PoolEntry => !!entry && tags.includes(entry.tag));
  cursor.skip(2);
  return {
    name: nameAt(cursor.uint16()),
    version: version - FIRST_VERSION,
    strings: [...new Set(ofKind(TAG.string).map(({ first }) => first!))].map(
      (index) => pool[index]?.text ?? '',
    ),
    calls: [
      ...new Set(
        ofKind(TAG.method, TAG.interfaceMethod).map(
          ({ first, second }) => `${nameAt(first)}.${nameAt(second)}`,
        ),
      ),
    ],
    body: cursor.upTo(Infinity),
  };
}
