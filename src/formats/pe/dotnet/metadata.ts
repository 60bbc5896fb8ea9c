// The root of .NET metadata, and the heaps that its tables point into (ECMA-335, II.24.2).
import { viewOf, wideText } from '../../../bytes/bytes.ts';
import { DamageError } from '../../../bytes/damage.ts';
import { textUpToZero } from '../../../bytes/reader.ts';
import { MAX_NAME_BYTES, MAX_STREAMS } from './limits.ts';
import { Tables } from './tables.ts';

const SIGNATURE = 0x424a_5342;
const VERSION_AT = 16;
const MAX_STREAM_NAME_BYTES = 32;
const NONE = new Uint8Array();

interface Stream {
  name: string;
  bytes: Uint8Array;
}

/** A number in one, two or four bytes, and where the next item starts. */
export function compressedInteger(bytes: Uint8Array, at: number): [value: number, next: number] {
  const first = bytes[at] ?? 0;
  if (first < 0x80) return [first, at + 1];
  if (first < 0xc0) return [((first & 0x3f) << 8) | bytes[at + 1], at + 2];
  const low = (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
  return [((first & 0x1f) << 24) | low, at + 4];
}

function readStreams(root: Uint8Array, countAt: number): Stream[] {
  const view = viewOf(root);
  const count = Math.min(view.getUint16(countAt, true), MAX_STREAMS);
  const streams: Stream[] = [];
  for (let at = countAt + 2; streams.length < count && at + 8 < root.length;) {
    const [offset, size] = [view.getUint32(at, true), view.getUint32(at + 4, true)];
    const padded = root.subarray(at + 8, at + 8 + MAX_STREAM_NAME_BYTES);
    streams.push({ name: textUpToZero(padded), bytes: root.subarray(offset, offset + size) });
    at += 8 + ((padded.includes(0) ? padded.indexOf(0) + 4 : padded.length) & ~3);
  }
  return streams;
}

export class Metadata {
  /** Such as `v4.0.30319`. */
  readonly runtime: string;
  readonly streamNames: string[];
  readonly tables: Tables;
  private readonly strings: Uint8Array;
  private readonly blobs: Uint8Array;
  private readonly guids: Uint8Array;
  private readonly userStringHeap: Uint8Array;

  constructor(root: Uint8Array) {
    const view = viewOf(root);
    const isRoot = root.length > VERSION_AT && view.getUint32(0, true) === SIGNATURE;
    const flagsAt = isRoot ? VERSION_AT + view.getUint32(12, true) : Infinity;
    if (flagsAt + 4 > root.length) throw new DamageError('bad-header');
    this.runtime = textUpToZero(root.subarray(VERSION_AT, flagsAt).subarray(0, MAX_NAME_BYTES));
    const streams = readStreams(root, flagsAt + 2);
    this.streamNames = streams.map(({ name }) => name);

    // Obfuscators add decoys. The runtime takes the first of a name in the editable layout, `#-`,
    // and the last in the usual one.
    const layout = this.streamNames.find((name) => name === '#~' || name === '#-');
    if (!layout) throw new DamageError('invalid');
    const byRank = layout === '#-' ? streams : streams.toReversed();
    const stream = (wanted: string): Uint8Array =>
      byRank.find(({ name }) => name === wanted)?.bytes ?? NONE;
    this.tables = new Tables(stream(layout));
    this.strings = stream('#Strings');
    this.blobs = stream('#Blob');
    this.guids = stream('#GUID');
    this.userStringHeap = stream('#US');
  }

  string(index: number): string {
    return textUpToZero(this.strings.subarray(index, index + MAX_NAME_BYTES));
  }

  blob(index: number): Uint8Array {
    const [length, start] = compressedInteger(this.blobs, index);
    return this.blobs.subarray(start, start + length);
  }

  guid(index: number): Uint8Array {
    return index > 0 ? this.guids.subarray(16 * (index - 1), 16 * index) : NONE;
  }

  userString(index: number, characters: number): string {
    const [length, start] = compressedInteger(this.userStringHeap, index);
    const end = start + Math.min(length & ~1, 2 * characters);
    return wideText(this.userStringHeap.subarray(start, end));
  }

  /** The texts that its code uses: how many there are, and the start of the first few. */
  userStrings(most: number, characters: number): { count: number; texts: string[] } {
    const heap = this.userStringHeap;
    const texts: string[] = [];
    let count = 0;
    for (let at = 1; at < heap.length;) {
      const [length, start] = compressedInteger(heap, at);
      at = start + length;
      // Each ends in one byte of flags.
      if (length < 3 || at > heap.length || count++ >= most) continue;
      texts.push(wideText(heap.subarray(start, Math.min(at - 1, start + 2 * characters))));
    }
    return { count, texts };
  }
}
