// Reads the plain values of Python's marshal format, in which a PYZ archive lists its modules.
import { Cursor } from '../../bytes/cursor.ts';
import { DamageError } from '../../bytes/damage.ts';
import { utf8 } from '../../bytes/reader.ts';
import { checkRows } from '../bundles/tables.ts';
import { MAX_ROWS } from '../bundles/limits.ts';

export type Value = null | number | string | Value[];

const MAX_DEPTH = 8;
/** A module's row is a tuple, a name, another tuple and three numbers. */
const VALUES_PER_ROW = 6;
/** Set in a type's byte where later values may refer to this one. */
export const IS_REFERRED_TO = 0x80;

/** A dictionary is given as a list of pairs, and a truth value as a number. */
export function unmarshal(cursor: Cursor): Value {
  const referred: Value[] = [];
  const interned: string[] = [];
  let count = 0;

  /** A count of digits, each of 15 bits, the lowest first. */
  function readLong(): number {
    const digits = new Cursor(cursor.bytes(2 * cursor.uint32()));
    let value = 0;
    for (let unit = 1; digits.left > 0; unit *= 2 ** 15) value += digits.uint16() * unit;
    return value;
  }

  function readValue(depth: number): Value {
    if (depth > MAX_DEPTH || ++count > VALUES_PER_ROW * MAX_ROWS)
      throw new DamageError('too-large');
    const type = cursor.uint8();
    const slot = type & IS_REFERRED_TO ? referred.push(null) - 1 : -1;
    const value = readAs(String.fromCharCode(type & ~IS_REFERRED_TO), depth + 1);
    if (slot >= 0) referred[slot] = value;
    return value;
  }

  function readAs(type: string, depth: number): Value {
    if ('0N'.includes(type)) return null;
    if ('FT'.includes(type)) return Number(type === 'T');
    if (type === 'i') return cursor.uint32();
    // Python 2 writes these two kinds of number for what Python 3 writes as the one above.
    if (type === 'I') return cursor.uint64();
    if (type === 'l') return readLong();
    if (type === 'R') return interned[cursor.uint32()] ?? null;
    if (type === 't')
      return interned[interned.push(utf8.decode(cursor.bytes(cursor.uint32()))) - 1];
    if (type === 'r') return referred[cursor.uint32()] ?? null;
    const readLength = (): number => ('zZ)'.includes(type) ? cursor.uint8() : cursor.uint32());
    if ('zZaAsu'.includes(type)) return utf8.decode(cursor.bytes(readLength()));
    if ('()['.includes(type)) {
      return Array.from({ length: checkRows(readLength()) }, () => readValue(depth));
    }
    if (type !== '{') throw new DamageError('invalid');
    const pairs: Value[] = [];
    for (let key; (key = readValue(depth)) !== null;) pairs.push([key, readValue(depth)]);
    return pairs;
  }

  return readValue(0);
}
