// What is read in the same way from ELF and Mach-O files, once their tables are known.
import { endOf, sliceOf, type ByteRange, type ByteSource } from '../../bytes/byte-source.ts';
import { asText, magic } from '../../bytes/bytes.ts';
import { DamageError, damageOnly } from '../../bytes/damage.ts';
import { formatHex } from '../../common/format.ts';
import { KIB } from '../../common/sizes.ts';
import { kindOfContent } from '../archive/kinds.ts';
import { carve } from '../carve.ts';
import { childAt, childOf } from '../child.ts';
import type { Facts, Gap } from '../finding.ts';
import type { Context, Part, Reading } from '../format.ts';
import { readGo } from '../go/go.ts';
import type { Payload } from '../pe/payload.ts';
import { findCookie, NEAR_THE_END_BYTES, readArchive } from '../pyinstaller/archive.ts';
import { readBundle } from '../pyinstaller/pyinstaller.ts';
import { readRust } from '../rust/crates.ts';
import { capabilitiesOf } from './capabilities.ts';
import { MAX_LISTED_IMPORTS } from './limits.ts';
import { offsetOfAddress, type Mapped } from './tables.ts';

export interface NativeProgram {
  source: ByteSource;
  processor: string;
  libraries: string[];
  imports: string[];
  segments: (Mapped & { isWritable: boolean })[];
  sections: (ByteRange & { name: string })[];
  isStripped: boolean;
  /** Where it ends by its own account. */
  end: number;
  /** Where a signature that follows all else starts. */
  signatureAt?: number;
  gaps: Gap[];
}

const GO_BUILD_RECORD = /^(\.go\.|__go_)buildinfo$/;
const GO_FUNCTIONS = /gopclntab$/;
const CONSTANTS = /^(\.rodata|__const)$/;
const TEXTS = /^(\.rodata|__cstring)$/;
const MAX_SEARCHED_TEXT_BYTES = 256 * KIB;
const FETCHES = /(?:^|[;&(]) ?(?:curl|wget) /;
/** Less than this behind a program is only padding. */
const MAX_PADDING_BYTES = 64;

async function readCompilerRecords({
  source,
  sections,
  segments,
  isStripped,
}: NativeProgram): Promise<{ facts: Facts; linked: string[] }> {
  const named = (name: RegExp): ByteRange[] =>
    sections.filter((one) => name.test(one.name)).slice(0, 1);
  const [[record], table] = [named(GO_BUILD_RECORD), named(GO_FUNCTIONS)];
  const mayBeGo = record || table.length > 0 || sections.length === 0;
  const go =
    mayBeGo &&
    (await readGo(source, {
      data: record ?? segments.find(({ isWritable }) => isWritable),
      // An outside linker merges the table into another section.
      tables: table.length > 0 ? table : segments.slice(0, 8),
      offsetOf: (address) => offsetOfAddress(segments, address),
      stripped: isStripped,
    }));
  if (go) return { facts: { go: go.facts }, linked: go.functions.concat(go.packages) };
  const rust = await readRust(source, named(CONSTANTS)[0]);
  const linked = rust.crates.map(({ name }) => name);
  return { facts: rust.compiler || linked.length > 0 ? { rust } : {}, linked };
}

async function pythonBundle(
  { source, signatureAt: end = source.size }: NativeProgram,
  context: Context,
): Promise<Payload | null> {
  const size = Math.min(end, NEAR_THE_END_BYTES);
  const cookieAt = await findCookie(source, { offset: end - size, size });
  const archive = cookieAt === null ? null : await readArchive(source, cookieAt).catch(damageOnly);
  return archive && !(archive instanceof DamageError) ? readBundle(archive, context) : null;
}

async function* carried(
  { source, end }: NativeProgram,
  bundle: Payload | null,
): AsyncGenerator<Part> {
  yield* bundle?.parts ?? [];
  const [covered] = bundle?.covers ?? [];
  const own = { offset: 1, size: Math.min(end, source.size, covered?.offset ?? end) - 1 };
  for await (const found of carve(source, own, { fit: 'tight' })) {
    yield 'code' in found ? found : childAt(`hidden at ${formatHex(found.offset)}`, source, found);
  }
  const offset = covered && covered.offset <= end + KIB ? Math.max(end, endOf(covered)) : end;
  const appended = { offset, size: source.size - offset };
  if (appended.size <= MAX_PADDING_BYTES) return;
  yield childAt(`appended at ${formatHex(offset)}`, source, appended);
  if (appended.size > source.size / 2 && !(await kindOfContent(sliceOf(source, appended)))) {
    yield { code: 'unexplained-overlay' };
  }
}

/** A small program that hands commands to a shell keeps them among its constants. */
async function commandsIn({ source, sections, imports }: NativeProgram): Promise<Part[]> {
  const constants = sections.find(({ name }) => TEXTS.test(name));
  const usesShell = imports.includes('system') || imports.includes('popen');
  if (!usesShell || !constants || constants.size > MAX_SEARCHED_TEXT_BYTES) return [];
  const texts = asText(await source.read(constants.offset, constants.size)).split('\0');
  const commands = texts.filter((text) => FETCHES.test(text)).join('\n');
  return commands ? [childOf('commands that it runs.sh', magic(commands))] : [];
}

const isPacked = async ({ source }: NativeProgram): Promise<boolean> =>
  asText(await source.read(0, 4 * KIB)).includes('UPX!');

/** A universal program has one slice for each processor, and any other has just one. */
export async function readNative(slices: NativeProgram[], context: Context): Promise<Reading> {
  const all = (key: 'libraries' | 'imports'): string[] => [
    ...new Set(slices.flatMap((slice) => slice[key])),
  ];
  const [imports, gaps] = [all('imports'), slices.flatMap((slice) => slice.gaps)];
  let [facts, linked]: [Facts, string[]] = [{}, []];
  const bundles: (Payload | null)[] = [];
  for (const slice of slices) {
    if (await isPacked(slice)) gaps.push({ code: 'packed', packer: 'UPX' });
    const records = await readCompilerRecords(slice).catch(damageOnly);
    if (records instanceof DamageError)
      gaps.push({ code: 'table-cut', fault: records.fault, part: 'go-build-record' });
    else [facts, linked] = [{ ...records.facts, ...facts }, linked.concat(records.linked)];
    const bundle = await pythonBundle(slice, context);
    bundles.push(bundle);
    gaps.push(...(bundle?.gaps ?? []));
    facts = { ...bundle?.facts, ...facts };
  }
  const calls = { imports: [{ dll: 'import', functions: imports }], linked };
  const native = {
    processors: slices.map(({ processor }) => processor),
    libraries: all('libraries'),
    imports: imports.slice(0, MAX_LISTED_IMPORTS),
    importCount: imports.length,
  };
  return {
    facts: { native, ...facts },
    findings: [{ code: 'native-can', can: capabilitiesOf(calls) }],
    gaps,
    calls,
    parts: (async function* () {
      for (const [i, slice] of slices.entries()) yield* carried(slice, bundles[i]);
      yield* await commandsIn(slices[0]);
    })(),
  };
}
