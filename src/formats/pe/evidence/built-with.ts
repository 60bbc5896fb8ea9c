// The compiler, installer, runtime and packer behind a program.
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { asText } from '../../../bytes/bytes.ts';
import { countFunctions, qualifiedNames } from '../import-names.ts';
import type { Import } from '../imports.ts';
import type { Pe } from '../parse.ts';
import { isExecutable, sectionAccess } from '../sections.ts';
import { Host, type HostShape } from '../stubs/host.ts';
import { INSTALLERS } from '../stubs/installers.ts';
import { Probe } from '../stubs/probe.ts';
import { RUNTIMES } from '../stubs/runtimes.ts';
import { examineScope } from '../stubs/scope.ts';
import type { StubId } from '../stubs/stub-kind.ts';
import type { Tool, ToolSign } from './evidence.ts';
import { MAX_RICH_BYTES, MAX_SEARCHED_BYTES, MAX_SEARCHED_SECTIONS } from './limits.ts';
import { findToolchain } from './toolchain.ts';

/** Go starts its code with a build ID. */
const CODE_START_BYTES = 256;
const DATA_SECTION = /^\.r?o?data$/;
const VISUAL_BASIC = /^msvbvm[56]0\.dll$/i;

/** The start of its code and of its data, where runtimes keep their text. */
async function sampleText(probe: Probe): Promise<string> {
  const { sections } = probe.layout;
  const code = sections.find(isExecutable);
  const reads = sections
    .filter(({ name }) => DATA_SECTION.test(name))
    .slice(0, MAX_SEARCHED_SECTIONS)
    .map(({ offset, rawSize }) => probe.bytes(offset, Math.min(rawSize, MAX_SEARCHED_BYTES)));
  if (code) reads.push(probe.bytes(code.offset, CODE_START_BYTES));
  return (await Promise.all(reads)).map(asText).join('');
}

export async function findCompiler(source: ByteSource, pe: Pe): Promise<Tool | null> {
  const basic = pe.imports.find(({ dll }) => VISUAL_BASIC.test(dll));
  if (basic) {
    return { role: 'compiler', name: 'Visual Basic', signs: [{ code: 'import', name: basic.dll }] };
  }
  const text = pe.directories.clr ? '' : await sampleText(new Probe(source, pe));
  const holds = (mark: string): boolean => text.includes(mark) || pe.exports.includes(mark);
  const dosStub = await source.read(0, Math.min(pe.dos.e_lfanew, MAX_RICH_BYTES));
  const found = findToolchain(pe, { holds, hasRichHeader: asText(dosStub).includes('Rich') });
  return found && { role: 'compiler', ...found };
}

function signsOfShape(shape: HostShape, table: Import[]): ToolSign[] {
  const { sections = [], exports = [], marks = [], imports = [], version } = shape;
  const names = qualifiedNames(table);
  const imported = imports.flatMap((pattern) => names.find((name) => pattern.test(name)) ?? []);
  return [
    { code: 'stock-layout' },
    ...sections.map((name): ToolSign => ({ code: 'section', name })),
    ...marks.map((name): ToolSign => ({ code: 'text', name })),
    ...exports.map((name): ToolSign => ({ code: 'export', name })),
    ...imported.map((name): ToolSign => ({ code: 'import', name })),
    ...(version ? [{ code: 'stock-version' } as const] : []),
  ];
}

async function describeStub(probe: Probe, stub: StubId): Promise<Tool[]> {
  const kind = [...INSTALLERS, ...RUNTIMES].find(({ id }) => id === stub)!;
  const host = new Host(probe);
  for (const shape of kind.hosts) {
    if (!(await host.matches(shape))) continue;
    const role = INSTALLERS.includes(kind) ? 'installer' : 'runtime';
    return [{ role, name: stub, signs: signsOfShape(shape, await probe.imports()) }];
  }
  return [];
}

function describePacker(probe: Probe, pe: Pe, packer: string): Tool {
  const entry = probe.sectionAt(pe.optional.AddressOfEntryPoint);
  const [{ name, rawSize, virtualSize }] = pe.sections;
  const signs: ToolSign[] = [{ code: 'packed-code' }];
  if (entry) signs.push({ code: 'entry-section', name: entry.name, access: sectionAccess(entry) });
  if (virtualSize > rawSize) signs.push({ code: 'growing-section', name, rawSize, virtualSize });
  signs.push({ code: 'import-count', count: countFunctions(pe.imports) });
  return { role: 'packer', name: packer, signs };
}

export async function findTools(
  source: ByteSource,
  pe: Pe,
  compiler: Tool | null,
): Promise<Tool[]> {
  const probe = new Probe(source, pe);
  const { stub, packer } = await examineScope(source, pe);
  return [
    ...(compiler ? [compiler] : []),
    ...(stub ? await describeStub(probe, stub.id) : []),
    ...(packer ? [describePacker(probe, pe, packer)] : []),
  ];
}
