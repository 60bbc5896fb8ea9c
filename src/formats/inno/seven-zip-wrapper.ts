// Puts a 7z index around bare compressed streams, so that 7-Zip unpacks each of them once and
// hands out the files in it one at a time.
import { checksumOf } from '../../bytes/hash.ts';
import { memorySource, type ByteSource } from '../../bytes/byte-source.ts';
import { magic, viewOf } from '../../bytes/bytes.ts';
import { joinedSource } from '../archive/joined-source.ts';

/** 7-Zip's ids for them. */
export const METHODS = {
  stored: [0],
  deflate: [4, 1, 8],
  bzip2: [4, 2, 2],
  lzma: [3, 1, 1],
  lzma2: [0x21],
};

export interface PackedStream {
  method: keyof typeof METHODS;
  properties: Uint8Array;
  packed: ByteSource;
  /** What it unpacks to, in order. None is empty. */
  files: { name: string; size: number }[];
}

// prettier-ignore
const ID = {
  end: 0, header: 1, streams: 4, files: 5, packed: 6, unpacked: 7, substreams: 8, sizes: 9,
  folders: 11, folderSizes: 12, substreamCounts: 13, names: 17,
};
const HAS_PROPERTIES = 0x20;

/** In 7z's longest form, which fits any value. */
const number = (value: number): number[] => [
  0xff,
  ...Array.from({ length: 8 }, (_, i) => Math.floor(value / 256 ** i) % 256),
];

function coder({ method, properties }: PackedStream): number[] {
  const id = METHODS[method];
  if (properties.length === 0) return [1, id.length, ...id];
  return [1, HAS_PROPERTIES | id.length, ...id, properties.length, ...properties];
}

function indexOf(streams: PackedStream[]): Uint8Array {
  const sizes = streams.map(({ files }) => files.map(({ size }) => size));
  const names = streams.flatMap(({ files }) => files.map(({ name }) => `${name}\0`));
  const utf16 = [...magic(names.join(''))].flatMap((unit) => [unit, 0]);
  // prettier-ignore
  return Uint8Array.from([
    ID.header, ID.streams,
    ID.packed, 0, number(streams.length), ID.sizes, streams.map((it) => number(it.packed.size)), ID.end,
    ID.unpacked, ID.folders, number(streams.length), 0, streams.map(coder),
    ID.folderSizes, sizes.map((list) => number(list.reduce((sum, size) => sum + size))), ID.end,
    ID.substreams, ID.substreamCounts, sizes.map(({ length }) => number(length)),
    ID.sizes, sizes.flatMap((list) => list.slice(0, -1).map(number)), ID.end, ID.end,
    ID.files, number(names.length), ID.names, number(1 + utf16.length), 0, utf16, ID.end, ID.end,
  ].flat(2));
}

/** The names must be ASCII. */
export async function asSevenZip(streams: PackedStream[]): Promise<ByteSource> {
  const [index, packed] = [indexOf(streams), joinedSource(streams.map((it) => it.packed))];
  const start = new Uint8Array(32);
  const view = viewOf(start);
  start.set(magic("7z\xbc\xaf'\x1c\0\x04"));
  view.setBigUint64(12, BigInt(packed.size), true);
  view.setBigUint64(20, BigInt(index.length), true);
  view.setUint32(28, await checksumOf('CRC-32', index), true);
  view.setUint32(8, await checksumOf('CRC-32', start.subarray(12)), true);
  return joinedSource([memorySource(start), packed, memorySource(index)]);
}
