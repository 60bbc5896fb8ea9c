// Makes a program file again from the image that UPX unpacks into memory.
import { max } from 'd3-array';
import { memorySource, type ByteSource } from '../../bytes/byte-source.ts';
import { viewOf } from '../../bytes/bytes.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { DamageError } from '../../bytes/damage.ts';
import { joinPieces } from '../../bytes/inflate.ts';
import { Reader } from '../../bytes/reader.ts';
import { KIB, MIB } from '../../common/sizes.ts';
import { optionalHeaderOffset, readHeaders, sectionTableOffset } from '../pe/headers.ts';
import { Image } from '../pe/image.ts';
import type { PeLayout } from '../pe/parse.ts';
import { readSections, SECTION_HEADER_BYTES } from '../pe/sections.ts';
import { FILTERS, unfilter } from './filters.ts';
import type { UpxHeader } from './header.ts';
import { Memory } from './memory.ts';
import { rebuildExports, rebuildImports, rebuildRelocations, rebuildResources } from './tables.ts';

const MAX_HEADER_BYTES = 64 * KIB;
const MAX_KEPT_BYTES = 256 * MIB;
const RELOCATIONS_STRIPPED = 1;
const RELOCATIONS = 5;
/** UPX does not keep the signature, the debug records, the bound imports or the list of import slots. */
const LOST_DIRECTORIES = [4, 6, 11, 12];

/** The original headers follow the image, and its last four bytes say where. */
export async function rebuildProgram(
  unpacked: Uint8Array,
  { filter, filterMark }: UpxHeader,
  source: ByteSource,
  outer: PeLayout,
): Promise<Uint8Array> {
  const headersAt = new Cursor(unpacked, Math.max(0, unpacked.length - 4)).uint32();
  const start = await source.read(0, Math.min(outer.dos.e_lfanew, MAX_HEADER_BYTES));
  const head = joinPieces([start, unpacked.subarray(headersAt, headersAt + MAX_HEADER_BYTES)]);
  const reader = new Reader(memorySource(head));
  const inner = await readHeaders(reader);
  const sections = inner ? await readSections(reader, inner) : [];
  if (!inner || sections.length === 0) throw new DamageError('bad-header');
  const headerBytes = sectionTableOffset(inner) + sections.length * SECTION_HEADER_BYTES;
  const { optional, directories, format } = inner;

  const last = outer.sections.at(-1)!;
  const image = new Memory(unpacked, sections[0].virtualAddress);
  const unpacking = {
    image,
    kept: new Memory(
      await source.read(last.offset, Math.min(last.rawSize, MAX_KEPT_BYTES)),
      last.virtualAddress,
    ),
    inner,
    outer,
    notes: new Cursor(head, headerBytes),
    pointerBytes: format === 'PE32' ? 4 : 8,
  };
  if (filter !== 0) {
    unfilter(
      image.at(optional.BaseOfCode).upTo(optional.SizeOfCode),
      optional.BaseOfCode - image.start,
      FILTERS.get(filter)!,
      filterMark,
    );
  }
  const isStripped =
    ((outer.coff.Characteristics | inner.coff.Characteristics) & RELOCATIONS_STRIPPED) !== 0;
  rebuildImports(unpacking);
  const relocationBytes = isStripped ? 0 : rebuildRelocations(unpacking);
  rebuildExports(unpacking);
  await rebuildResources(unpacking, new Image(new Reader(source), outer.sections));

  const stored = sections.filter(({ offset, rawSize }) => offset > 0 && rawSize > 0);
  const size = Math.max(headerBytes, max(stored, ({ offset, rawSize }) => offset + rawSize) ?? 0);
  if (size > 2 * unpacked.length + MAX_HEADER_BYTES) throw new DamageError('too-large');
  const file = new Uint8Array(size);
  for (const { offset, rawSize, virtualAddress } of stored)
    file.set(image.at(virtualAddress).upTo(rawSize), offset);
  file.set(head.subarray(0, headerBytes));

  const view = viewOf(file);
  const fields = optionalHeaderOffset(outer.dos);
  const directoryAt = (index: number): number =>
    fields + (format === 'PE32' ? 96 : 112) + 8 * index;
  if (directoryAt(16) > size) throw new DamageError('bad-header');
  for (const index of LOST_DIRECTORIES) file.fill(0, directoryAt(index), directoryAt(index + 1));
  view.setUint32(
    directoryAt(RELOCATIONS),
    isStripped ? 0 : (directories.relocation?.address ?? 0),
    true,
  );
  view.setUint32(directoryAt(RELOCATIONS) + 4, relocationBytes, true);
  // The checksum and the symbols are those of the file before it was packed.
  view.setUint32(fields + 64, 0, true);
  file.fill(0, fields - 12, fields - 4);
  return file;
}
