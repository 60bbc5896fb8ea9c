// Blanks the types and lengths that stand between the strings in compiled Python. Many of them are
// letters, which would otherwise stick to the end of an address or split a phrase from its start.
import type { ByteSource } from '../../bytes/byte-source.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { DamageError, damageOnly } from '../../bytes/damage.ts';
import { MAX_INDEX_BYTES } from '../bundles/limits.ts';
import { IS_REFERRED_TO } from './marshal.ts';

const MAX_DEPTH = 256;
/** The bytes that follow each type that holds no other value. */
// prettier-ignore
const FIXED_BYTES: Partial<Record<string, number>> = {
  N: 0, F: 0, T: 0, S: 0, '.': 0, i: 4, r: 4, R: 4, g: 8, I: 8, y: 16,
};
const VALUES_BEFORE_LINE_NUMBER = 8;

/** By a .pyc file's first two bytes: its header's length, and a code object's numbers and last values. */
function shapeOf(format: number): [header: number, numbers: number, lastValues: number] {
  if (format > 20_000) return [8, 4, 1];
  if (format < 3392) return [12, 5, 1];
  if (format < 3410) return [16, 5, 1];
  return format < 3450 ? [16, 6, 1] : [16, 5, 2];
}

function blankModule(cursor: Cursor, blanked: Uint8Array): void {
  const [header, numbers, lastValues] = shapeOf(cursor.uint32() & 0xffff);
  cursor.skip(header - 4);

  function blankValues(count: number, depth: number): void {
    if (depth > MAX_DEPTH) throw new DamageError('too-deep');
    for (let i = 0; i < count; i++) {
      const start = cursor.offset;
      const type = String.fromCharCode(cursor.uint8() & ~IS_REFERRED_TO);
      const isShort = 'zZ)'.includes(type);
      const length = isShort
        ? cursor.uint8()
        : 'aAstu([<>l'.includes(type)
          ? cursor.uint32()
          : null;
      const fixed = FIXED_BYTES[type];
      if (length === null && fixed === undefined && !'c:'.includes(type)) {
        throw new DamageError('invalid');
      }
      blanked.fill(0, start, cursor.offset);
      if (type === 'c') {
        cursor.skip(4 * numbers);
        blankValues(VALUES_BEFORE_LINE_NUMBER, depth + 1);
        cursor.skip(4);
        blankValues(lastValues, depth + 1);
      } else if ('()[<>:'.includes(type)) blankValues(length ?? 3, depth + 1);
      else cursor.skip(fixed ?? (type === 'l' ? 2 * Math.abs(length! | 0) : length!));
    }
  }
  blankValues(1, 0);
}

/** A copy of one or more .pyc files. From any damage on, the bytes stay as they are. */
export async function withoutFraming(
  source: ByteSource,
  start = 0,
): Promise<Uint8Array | undefined> {
  if (source.size > MAX_INDEX_BYTES) return undefined;
  const bytes = await source.read(0, source.size);
  const [cursor, blanked] = [new Cursor(bytes), bytes.slice()];
  try {
    for (cursor.skip(start); cursor.left > 0;) blankModule(cursor, blanked);
  } catch (error) {
    damageOnly(error);
  }
  return blanked;
}
