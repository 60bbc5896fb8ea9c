// Reads all that the features need of a PE's structure, with pefile's results and warnings.
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { viewOf } from '../../../bytes/bytes.ts';
import { DamageError } from '../../../bytes/damage.ts';
import { Reader } from '../../../bytes/reader.ts';
import { MAX_RICH_BYTES } from '../../../formats/pe/evidence/limits.ts';
import {
  optionalHeaderOffset,
  sectionTableOffset,
  type Directory,
  type Headers,
} from '../../../formats/pe/headers.ts';
import { checkExceptions } from './exceptions.ts';
import { readExports } from './exports.ts';
import { fieldsOf, type PefileImage } from './image.ts';
import { ImportReader, type Library } from './imports.ts';
import { hasDynamicRelocations, hasRelocations } from './relocations.ts';
import { walkResources } from './resources.ts';
import { mapImage } from './sections.ts';

export const CERTIFICATE_DIRECTORY = 4;
const MAX_DIRECTORIES = 16;
const DEBUG_ENTRY_BYTES = 28;
const TLS_BYTES = { PE32: 24, 'PE32+': 40 };
const BOUND_IMPORT_BYTES = 8;
const RICH_START = 0x80;
const RICH_OPENING = 0x536e6144;
const RICH_CLOSING = 0x68636952;

export interface PefileReading {
  image: PefileImage;
  /** Every declared one, even those that are empty. */
  directories: Directory[];
  libraries: Library[];
  exports: string[];
  hasVersion: boolean;
  hasRelocations: boolean;
  hasDynamicRelocations: boolean;
  /** Each tool's number and its count, in turn. */
  rich: number[];
  /** Where the bytes that no header accounts for start. They include the certificate table. */
  overlayStart: number;
}

export function directoriesOffset(headers: Headers): number {
  return optionalHeaderOffset(headers.dos) + (headers.format === 'PE32' ? 96 : 112);
}

async function readDirectories({ reader, headers }: PefileImage): Promise<Directory[]> {
  const count = Math.min(headers.optional.NumberOfRvaAndSizes & 0x7fff_ffff, MAX_DIRECTORIES);
  const fields = fieldsOf(viewOf(await reader.bytes(directoriesOffset(headers), 8 * count)));
  return Array.from({ length: fields.length >> 1 }, (_, i) => ({
    address: fields[2 * i],
    size: fields[2 * i + 1],
  }));
}

/** pefile expects the header at one offset, and reads whatever lies there. */
async function readRich(image: PefileImage): Promise<number[]> {
  const length = Math.min(optionalHeaderOffset(image.headers.dos) + 4, MAX_RICH_BYTES) - RICH_START;
  const words = fieldsOf(viewOf(await image.reader.bytes(RICH_START, Math.max(0, length))));
  const end = words.indexOf(RICH_CLOSING);
  if (end < 0 || end === words.length - 1) return [];
  const clear = words.map((word) => (word ^ words[end + 1]) >>> 0);
  if (clear[0] !== RICH_OPENING || clear[1] || clear[2] || clear[3]) image.warn('richMalformed');
  return clear.slice(4, end + (end % 2));
}

/** Its address is a file offset, and pefile wants a section at or after it. */
async function checkBoundImports(image: PefileImage, { address }: Directory): Promise<unknown> {
  const first = await image.reader.bytes(address, BOUND_IMPORT_BYTES);
  if (first.length < BOUND_IMPORT_BYTES)
    return image.warn('corruptHeader') ?? image.warn('boundImportsCut');
  const next = address + BOUND_IMPORT_BYTES;
  const isPlaced = image.sections.some(
    ({ data, rawSize }) => rawSize > 0 && next < data.offset + rawSize,
  );
  if (!isPlaced && first.some((byte) => byte !== 0)) image.warn('boundImportsMisplaced');
}

function overlayStartOf(image: PefileImage, directories: Directory[]): number {
  const ends = [
    sectionTableOffset(image.headers),
    ...image.sections.map(({ pointer, rawSize }) => pointer + rawSize),
    ...directories
      .filter((_, index) => index !== CERTIFICATE_DIRECTORY)
      .map(({ address, size }) => (image.locate(address)?.offset ?? Infinity) + size),
  ];
  return Math.max(0, ...ends.filter((end) => end <= image.size));
}

export async function readAsPefile(source: ByteSource, headers: Headers): Promise<PefileReading> {
  const image = await mapImage(new Reader(source), source.size, headers);
  const directories = await readDirectories(image);
  const imports = new ImportReader(image);
  const reading: PefileReading = {
    image,
    directories,
    libraries: [],
    exports: [],
    hasVersion: false,
    hasRelocations: false,
    hasDynamicRelocations: false,
    rich: await readRich(image),
    overlayStart: overlayStartOf(image, directories),
  };

  // By index, in pefile's order. It stops at the first that the header does not declare.
  const readers: [number, (directory: Directory) => Promise<unknown>][] = [
    [1, async ({ address }) => (reading.libraries = await imports.read('import', address))],
    [0, async ({ address }) => (reading.exports = await readExports(image, address))],
    [2, async ({ address }) => (reading.hasVersion = await walkResources(image, address))],
    [
      6,
      async ({ address, size }) =>
        size >= DEBUG_ENTRY_BYTES && image.structure(address, DEBUG_ENTRY_BYTES, 'debugUnmapped'),
    ],
    [5, async (directory) => (reading.hasRelocations = await hasRelocations(image, directory))],
    [9, ({ address }) => image.structure(address, TLS_BYTES[headers.format], 'tlsUnmapped')],
    [
      10,
      async ({ address }) =>
        (reading.hasDynamicRelocations = await hasDynamicRelocations(image, address)),
    ],
    [13, ({ address }) => imports.read('delayImport', address)],
    [11, (directory) => checkBoundImports(image, directory)],
    [3, (directory) => checkExceptions(image, directory)],
  ];
  for (const [index, read] of readers) {
    if (index >= directories.length) break;
    if (directories[index].address === 0) continue;
    await read(directories[index]).catch((error) => {
      // Tables spread over more than the reader will hold go unchecked from there on.
      if (!(error instanceof DamageError)) throw error;
    });
  }
  return reading;
}
