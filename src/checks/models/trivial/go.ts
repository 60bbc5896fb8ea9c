// A Go program whose own code only prints. Every Go program links enough to load anything, so what
// counts is what package main calls.
import { range } from 'd3-array';
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { viewOf } from '../../../bytes/bytes.ts';
import { textUpToZero } from '../../../bytes/reader.ts';
import { KIB } from '../../../common/sizes.ts';
import type { GoFacts } from '../../../formats/pe/go/go.ts';
import { readUnsigned } from '../../../formats/pe/headers.ts';
import type { Pe } from '../../../formats/pe/parse.ts';

const MAX_OWN_CODE_BYTES = KIB;
const MAX_NAME_BYTES = 256;
/** How the function table opens in Go 1.18 and 1.19, and in later releases. */
const TABLE_MAGIC = [0xffff_fff0, 0xffff_fff1];
const TABLE_HEADER_BYTES = 72;
const [CALL, JUMP, INDIRECT] = [0xe8, 0xe9, 0xff];
const BRANCH_BYTES = 5;
/** After `INDIRECT`, less the register's number. */
const CALL_REGISTER = 0xd0;

/** `fmt`, and the packages that come with it. */
const PRINTING_PACKAGES =
  /^(fmt|os|io|io\/fs|errors|iter|cmp|math|math\/bits|path|reflect|slices|sort|strconv|strings|sync|sync\/atomic|syscall|time|unicode(\/.*)?|(runtime|internal)(\/.*)?)$/;
const HARMLESS_CALLS =
  /^(main\.|fmt\.(Fprint|Print|Sprint)(f|ln)?$|os\.Exit$|time\.Sleep$|runtime\.(print|morestack|convT|concatstring|gcWriteBarrier|newobject|panic))/;

interface GoFunction {
  name: string;
  /** Offsets in the code section. */
  start: number;
  end: number;
}

function functionsAt(table: Uint8Array): GoFunction[] {
  const view = viewOf(table);
  const width = table[7];
  const field = (index: number): number => readUnsigned(view, 8 + index * width, width);
  const [count, names, entries] = [field(0), field(3), field(7)];
  const word = (offset: number): number => view.getUint32(entries + offset, true);
  return Array.from({ length: Math.min(count, table.length / 8) }, (_, i) => {
    const name = names + word(word(8 * i + 4) + 4);
    const text = textUpToZero(table.subarray(name, name + MAX_NAME_BYTES));
    return { name: text, start: word(8 * i), end: word(8 * i + 8) };
  });
}

/** From the table that the runtime needs. Empty for an older release. */
async function readFunctions(source: ByteSource, pe: Pe): Promise<GoFunction[]> {
  const section = pe.sections.find(({ name }) => name === '.rdata');
  const bytes = section ? await source.read(section.offset, section.rawSize) : new Uint8Array();
  const view = viewOf(bytes);
  // Two zeros, the size of an instruction and the size of a pointer.
  const sizes = pe.format === 'PE32+' ? 0x0801_0000 : 0x0401_0000;
  for (let at = 0; at + TABLE_HEADER_BYTES <= bytes.length; at += 4) {
    if (TABLE_MAGIC.includes(view.getUint32(at, true)) && view.getUint32(at + 4, true) === sizes) {
      return functionsAt(bytes.subarray(at));
    }
  }
  return [];
}

/** Found without decoding. Every byte is tried, so most of those that start no function are chance. */
function branchTargets(code: Uint8Array, { start, end }: GoFunction): number[] {
  const view = viewOf(code);
  return range(start, end - BRANCH_BYTES + 1)
    .filter((at) => code[at] === CALL || code[at] === JUMP)
    .map((at) => at + BRANCH_BYTES + view.getInt32(at + 1, true));
}

/** A function value, or an interface's method, can be anything that is linked in. */
function callsByValue(code: Uint8Array, { start, end }: GoFunction): boolean {
  return range(start, end - 1).some(
    (at) => code[at] === INDIRECT && (code[at + 1] & ~7) === CALL_REGISTER,
  );
}

export async function isTrivialGo(
  source: ByteSource,
  pe: Pe,
  { packages, counts, module }: GoFacts,
  code: Uint8Array,
): Promise<boolean> {
  // A module may call itself `internal`, and its packages run their own start-up code.
  const isOwn = (name: string): boolean => `${name}/`.startsWith(`${module?.path}/`);
  const onlyPrints =
    counts.dependencies === 0 &&
    packages.length === counts.packages &&
    packages.every((name) => name === 'main' || (PRINTING_PACKAGES.test(name) && !isOwn(name)));
  if (!onlyPrints) return false;
  const functions = await readFunctions(source, pe);
  const own = functions.filter(({ name }) => name.startsWith('main.'));
  const ownBytes = own.reduce((sum, { start, end }) => sum + Math.abs(end - start), 0);
  if (own.length === 0 || ownBytes > MAX_OWN_CODE_BYTES) return false;
  if (own.some((it) => callsByValue(code, it))) return false;
  const called = new Set(own.flatMap((it) => branchTargets(code, it)));
  const calls = functions.filter(({ start }) => called.has(start));
  return calls.length > 0 && calls.every(({ name }) => HARMLESS_CALLS.test(name));
}
