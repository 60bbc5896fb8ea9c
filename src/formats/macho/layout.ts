// The tables of a Mach-O file: the slices of a universal one, and the load commands of each.
import { max } from 'd3-array';
import { endOf, type ByteRange, type ByteSource } from '../../bytes/byte-source.ts';
import { viewOf } from '../../bytes/bytes.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { DamageError, damageOnly } from '../../bytes/damage.ts';
import { textUpToZero } from '../../bytes/reader.ts';
import {
  MAX_IMPORTS,
  MAX_LIBRARIES,
  MAX_NATIVE_TABLE_BYTES,
  MAX_SLICES,
} from '../native/limits.ts';
import type { NativeProgram } from '../native/program.ts';
import { nameAt, readTable } from '../native/tables.ts';

const [THIN_32, THIN_64, FAT_32, FAT_64] = [0xfeed_face, 0xfeed_facf, 0xcafe_babe, 0xcafe_babf];
const COMMAND = { segment32: 1, symbols: 2, dynamicSymbols: 0xb, segment64: 0x19, signature: 0x1d };
/** Plain, lazy, weak, re-exported and upward. */
const LOADS_LIBRARY = [0xc, 0x20, 0x8000_0018, 0x8000_001f, 0x8000_0023];
const ENCRYPTION = [0x21, 0x2c];
const WRITABLE = 2;
const OBJECT_FILE = 1;
const HEADER_BYTES = 32;
// prettier-ignore
const PROCESSORS: Partial<Record<number, string>> = {
  7: 'x86', 0x100_0007: 'x64', 12: 'ARM', 0x100_000c: 'ARM64', 18: 'PowerPC', 0x100_0012: 'PowerPC 64',
};

export interface Slice extends ByteRange {
  /** As the universal header has them. */
  cpu?: [type: number, subtype: number];
  alignment?: number;
}

export interface MachO extends NativeProgram {
  cpu: [type: number, subtype: number];
  signature?: ByteRange;
}

const markOf = (head: Uint8Array, isLittleEndian: boolean): number =>
  head.length < HEADER_BYTES ? 0 : viewOf(head).getUint32(0, isLittleEndian);

export const isThin = (head: Uint8Array): boolean =>
  [true, false].some((isLittleEndian) => [THIN_32, THIN_64].includes(markOf(head, isLittleEndian)));

/** A Java class has the same mark, but its version is higher than any count of slices. */
export const isUniversal = (head: Uint8Array): boolean =>
  [FAT_32, FAT_64].includes(markOf(head, false)) && viewOf(head).getUint32(4) <= MAX_SLICES;

export function slicesOf(head: Uint8Array, size: number): { slices: Slice[]; tableBytes: number } {
  if (!isUniversal(head)) return { slices: [{ offset: 0, size }], tableBytes: 0 };
  const cursor = new Cursor(head, 0, false);
  const is64 = cursor.uint32() === FAT_64;
  const word = (): number => (is64 ? cursor.uint64() : cursor.uint32());
  const slices = Array.from({ length: cursor.uint32() }, (): Slice => {
    const slice: Slice = {
      cpu: [cursor.uint32(), cursor.uint32()],
      offset: word(),
      size: word(),
      alignment: 2 ** cursor.uint32(),
    };
    cursor.skip(is64 ? 4 : 0);
    return slice;
  });
  return { slices, tableBytes: cursor.offset };
}

interface Symbols {
  /** Where the symbols are, their count, where their names are, and the size of those. */
  table?: number[];
  /** The index and the count of those that are imported. */
  imported?: number[];
}

const numbers = (cursor: Cursor, length: number): number[] =>
  Array.from({ length }, () => cursor.uint32());

function addSegment(program: MachO, cursor: Cursor, is64: boolean): void {
  const word = (): number => (is64 ? cursor.uint64() : cursor.uint32());
  cursor.skip(16);
  const [address, , offset, size] = [word(), word(), word(), word()];
  const [, access, count] = numbers(cursor, 4);
  program.segments.push({ address, offset, size, isWritable: (access & WRITABLE) !== 0 });
  for (let i = 0; i < count; i++) {
    const name = textUpToZero(cursor.bytes(32).subarray(0, 16));
    const [, size] = [word(), word()];
    program.sections.push({ name, size, offset: cursor.uint32() });
    cursor.skip(is64 ? 28 : 24);
  }
}

async function importsOf(
  source: ByteSource,
  { table, imported }: Symbols,
  rowBytes: number,
  isLittleEndian: boolean,
): Promise<string[]> {
  if (!table || !imported) return [];
  const [[symbolsAt, , namesAt, namesSize], [first, count]] = [table, imported];
  const length = Math.min(count, MAX_IMPORTS);
  const rows = viewOf(
    await readTable(source, { offset: symbolsAt + first * rowBytes, size: length * rowBytes }),
  );
  const places = Array.from({ length }, (_, i) => rows.getUint32(i * rowBytes, isLittleEndian));
  // The names of a large program's own symbols would not fit, and mostly stand apart from these.
  const from =
    namesSize > MAX_NATIVE_TABLE_BYTES ? places.reduce((a, b) => Math.min(a, b), namesSize) : 0;
  const names = await readTable(source, {
    offset: namesAt + from,
    size: Math.min(namesSize - from, MAX_NATIVE_TABLE_BYTES),
  });
  return places.map((at) => nameAt(names, at - from).replace(/^_/, '')).filter(Boolean);
}

async function readCommands(program: MachO, head: Uint8Array): Promise<void> {
  if (!isThin(head)) throw new DamageError('bad-header');
  const { source } = program;
  const isLittleEndian = head[0] !== 0xfe;
  const [mark, type, subtype, fileType, count, size] = numbers(
    new Cursor(head, 0, isLittleEndian),
    6,
  );
  [program.cpu, program.processor] = [[type, subtype], PROCESSORS[type] ?? program.processor];
  const bytes = await readTable(source, { offset: mark === THIN_64 ? 32 : 28, size });
  const [commands, symbols]: [Cursor, Symbols] = [new Cursor(bytes, 0, isLittleEndian), {}];
  for (let i = 0; i < count; i++) {
    const [command, length] = numbers(commands, 2);
    const body = commands.bytes(length - 8);
    const cursor = new Cursor(body, 0, isLittleEndian);
    if (command === COMMAND.segment32 || command === COMMAND.segment64)
      addSegment(program, cursor, command === COMMAND.segment64);
    else if (command === COMMAND.symbols) symbols.table = numbers(cursor, 4);
    else if (command === COMMAND.dynamicSymbols) symbols.imported = numbers(cursor, 6).slice(4);
    else if (command === COMMAND.signature)
      program.signature = { offset: cursor.uint32(), size: cursor.uint32() };
    else if (ENCRYPTION.includes(command) && numbers(cursor, 3)[2] !== 0)
      program.gaps.push({ code: 'packed', packer: 'unknown' });
    else if (LOADS_LIBRARY.includes(command) && program.libraries.length < MAX_LIBRARIES)
      program.libraries.push(nameAt(body, cursor.uint32() - 8));
  }
  // An object file's tables lie in no segment.
  if (fileType !== OBJECT_FILE)
    program.end = max([...program.segments, program.signature ?? { offset: 0, size: 0 }], endOf)!;
  program.signatureAt = program.signature && Math.min(program.signature.offset, source.size);
  // Stripping leaves only the imported symbols, and at most two others.
  program.isStripped = (symbols.table?.[1] ?? 0) <= (symbols.imported?.[1] ?? 0) + 2;
  if (program.end > source.size)
    program.gaps.push({ code: 'truncated', missingBytes: program.end - source.size });
  else
    program.imports = await importsOf(source, symbols, mark === THIN_64 ? 16 : 12, isLittleEndian);
}

/** What was read before any damage is kept. */
export async function readSlice(source: ByteSource): Promise<MachO> {
  const program: MachO = {
    source,
    cpu: [0, 0],
    processor: 'another processor',
    libraries: [],
    imports: [],
    segments: [],
    sections: [],
    isStripped: true,
    end: source.size,
    gaps: [],
  };
  await readCommands(program, await source.read(0, HEADER_BYTES)).catch((error) =>
    program.gaps.push({ code: 'table-cut', fault: damageOnly(error).fault, part: 'header' }),
  );
  return program;
}
