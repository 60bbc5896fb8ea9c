// The names of a Go program's functions. Its runtime needs their table, so stripping leaves it in.
import { chunksOf, sliceOf, type ByteSource } from '../../bytes/byte-source.ts';
import { viewOf } from '../../bytes/bytes.ts';
import { textUpToZero, utf8 } from '../../bytes/reader.ts';
import { wordAt, type GoPlaces } from './build-info.ts';
import {
  MAX_FUNCTIONS,
  MAX_NAME_CHARACTERS,
  MAX_NAMES_BYTES,
  MAX_TABLE_CANDIDATES,
  MAX_TABLE_SEARCH_BYTES,
} from './limits.ts';

const HEADER_BYTES = 72;
const GO_1_2 = 0xffff_fffb;
const GO_1_16 = 0xffff_fffa;
/** After the magic number: two zeros, the size of an instruction and the size of a pointer. */
const SIZES = [0x0401_0000, 0x0801_0000, 0x0404_0000, 0x0804_0000];
/** Every program has it, so it tells a table from bytes that only start like one. */
const KNOWN_FUNCTION = 'runtime.goexit';

/** Before Go 1.16, each function's record points to its name. */
async function namesOfRecords(table: ByteSource, width: number): Promise<string[]> {
  const bytes = await table.read(0, MAX_NAMES_BYTES);
  const view = viewOf(bytes);
  const count = Math.min(wordAt(view, 8, width), MAX_FUNCTIONS, bytes.length / (2 * width) - 2);
  return Array.from({ length: count }, (_, i) => {
    const nameAt = wordAt(view, 8 + (2 * i + 2) * width, width) + width;
    const name = nameAt + 4 <= bytes.length ? view.getUint32(nameAt, true) : bytes.length;
    return textUpToZero(bytes.subarray(name, name + MAX_NAME_CHARACTERS));
  });
}

async function namesIn(table: ByteSource): Promise<string[]> {
  const header = viewOf(await table.read(0, HEADER_BYTES));
  if (header.byteLength < HEADER_BYTES) return [];
  const [version, width] = [header.getUint32(0, true), header.getUint8(7)];
  if (version === GO_1_2) return namesOfRecords(table, width);
  // Go 1.18 put a word before the offsets of the names and of what follows them.
  const first = 8 + (version === GO_1_16 ? 2 : 3) * width;
  const [start, end] = [wordAt(header, first, width), wordAt(header, first + width, width)];
  if (start >= end) return [];
  const names = await table.read(start, Math.min(end - start, MAX_NAMES_BYTES));
  return utf8.decode(names).split('\0', MAX_FUNCTIONS).filter(Boolean);
}

/** Where the words of `bytes` start like a table. Its magic numbers all end in FF FF FF. */
function* candidates(bytes: Uint8Array): Generator<number> {
  const view = viewOf(bytes);
  for (let at = 0; at + 8 <= bytes.length; at += 4) {
    if (view.getInt32(at, true) >> 4 === -1 && SIZES.includes(view.getUint32(at + 4, true)))
      yield at;
  }
}

async function findTable(
  source: ByteSource,
  { tables }: GoPlaces,
): Promise<{ table: ByteSource; names: string[] } | null> {
  let tried = 0;
  for (const { offset, size } of tables) {
    const section = sliceOf(source, { offset, size: Math.min(size, MAX_TABLE_SEARCH_BYTES) });
    let done = 0;
    for await (const chunk of chunksOf(section)) {
      for (const at of candidates(chunk)) {
        if (++tried > MAX_TABLE_CANDIDATES) return null;
        const table = sliceOf(section, { offset: done + at, size: section.size });
        const names = await namesIn(table);
        if (names.includes(KNOWN_FUNCTION)) return { table, names };
      }
      done += chunk.length;
    }
  }
  return null;
}

/** Such as `os/exec.(*Cmd).Start`. Null where there is no table, as after an obfuscator. */
export async function readFunctionNames(
  source: ByteSource,
  places: GoPlaces,
): Promise<string[] | null> {
  return (await findTable(source, places))?.names ?? null;
}

/** Where each function starts. Since Go 1.18, the table counts from `codeStart` unless it gives another start. */
export async function readFunctionEntries(
  source: ByteSource,
  places: GoPlaces,
  codeStart: number,
): Promise<{ address: number; name: string }[]> {
  const found = await findTable(source, places);
  if (!found) return [];
  const bytes = await found.table.read(0, 2 * MAX_NAMES_BYTES);
  const view = viewOf(bytes);
  const [version, width] = [view.getUint32(0, true), bytes[7]];
  const numberAt = (at: number, size: number): number =>
    at + size <= bytes.length ? wordAt(view, at, size) : 0;
  const field = (index: number): number => numberAt(8 + index * width, width);
  const [start, names, records, size] =
    version === GO_1_2
      ? [0, 0, 0, width]
      : version === GO_1_16
        ? [0, field(2), field(6), width]
        : [field(2) || codeStart, field(3), field(7), 4];
  const first = version === GO_1_2 ? 8 + width : records;
  const length = Math.min(field(0), MAX_FUNCTIONS, bytes.length / (2 * size));
  return Array.from({ length }, (_, i) => {
    const [entry, record] = [0, 1].map((half) => numberAt(first + (2 * i + half) * size, size));
    const name = names + numberAt(records + record + size, 4);
    return {
      address: start + entry,
      name: textUpToZero(bytes.subarray(name, name + MAX_NAME_CHARACTERS)),
    };
  });
}
