import type { ByteSource } from '../byte-source.ts';
import { countOf, formatSize } from '../format.ts';
import type { Pe } from '../pe/parse.ts';
import { sectionAccess } from '../pe/sections.ts';
import { Host, isExecutable, type HostShape } from '../scope/host.ts';
import { INSTALLERS } from '../scope/installers.ts';
import { asText, Probe } from '../scope/probe.ts';
import { RUNTIMES } from '../scope/runtimes.ts';
import { examineScope } from '../scope/scope.ts';
import { KIB } from '../scope/sizes.ts';
import type { Tool } from './evidence.ts';
import { MAX_SEARCHED_BYTES } from './limits.ts';
import { findToolchain } from './toolchain.ts';

const WINDOW_BYTES = 64 * KIB;
/** Go starts its code with a build ID. */
const CODE_START_BYTES = 256;
const MAX_SEARCHED_SECTIONS = 4;
const DATA_SECTION = /^\.r?o?data$/;
const VISUAL_BASIC = /^msvbvm[56]0\.dll$/i;

const FULL_NAMES = new Map([
  ['MSVC', 'Microsoft Visual C++'],
  ['MinGW', 'MinGW (GCC)'],
  ['LLVM', 'LLVM (Clang)'],
]);

/** Its constant data if that is small, and otherwise windows spread evenly over it. */
async function sampleText(probe: Probe): Promise<string> {
  const { sections } = probe.layout;
  const data = sections
    .filter(({ name }) => DATA_SECTION.test(name))
    .slice(0, MAX_SEARCHED_SECTIONS);
  const code = sections.find(isExecutable);
  const reads = code ? [probe.bytes(code.offset, CODE_START_BYTES)] : [];
  for (const { offset, rawSize } of data) {
    const windows = Math.floor(MAX_SEARCHED_BYTES / data.length / WINDOW_BYTES);
    if (rawSize <= windows * WINDOW_BYTES) {
      reads.push(probe.bytes(offset, rawSize));
      continue;
    }
    const stride = Math.floor((rawSize - WINDOW_BYTES) / (windows - 1));
    for (let i = 0; i < windows; i++) reads.push(probe.bytes(offset + i * stride, WINDOW_BYTES));
  }
  return (await Promise.all(reads)).map(asText).join('');
}

async function findCompiler(probe: Probe, pe: Pe, hasRichHeader: boolean): Promise<Tool[]> {
  const basic = pe.imports.find(({ dll }) => VISUAL_BASIC.test(dll));
  if (basic) {
    return [{ role: 'compiler', name: 'Visual Basic', evidence: `It imports ${basic.dll}.` }];
  }
  const text = pe.directories.clr ? '' : await sampleText(probe);
  const found = findToolchain(pe, { holds: (mark) => text.includes(mark), hasRichHeader });
  if (!found) return [];
  return [{ role: 'compiler', ...found, name: FULL_NAMES.get(found.name) ?? found.name }];
}

function describeShape(shape: HostShape, hasPayload: boolean): string {
  const { sections = [], exports = [], marks = [], imports, version } = shape;
  const signs = [
    ...sections.map((name) => `a section named ${name}`),
    ...exports.map((name) => `the export ${name}`),
    ...marks.map((mark) => `the text "${mark}"`),
    ...(version ? ["that program's version information"] : []),
    `that program's size${imports ? ' and imports' : ''}`,
  ];
  const payload = hasPayload ? " What it carries, if anything, is in that program's format." : '';
  return `It has ${new Intl.ListFormat('en-GB').format(signs)}.${payload}`;
}

/** Turns a stub's name, such as "an NSIS installer", into a heading with its evidence. */
async function describeStub(probe: Probe, stubName: string): Promise<Tool[]> {
  const kind = [...INSTALLERS, ...RUNTIMES].find(({ name }) => name === stubName);
  if (!kind) return [];
  const host = new Host(probe);
  for (const shape of kind.hosts) {
    if (!(await host.matches(shape))) continue;
    const role = INSTALLERS.includes(kind) ? 'installer' : 'runtime';
    return [{ role, name: heading(stubName), evidence: describeShape(shape, !!kind.payload) }];
  }
  return [];
}

function heading(phrase: string): string {
  return phrase.replace(/^an? (.)/, (_, first: string) => first.toUpperCase());
}

function describePacker(probe: Probe, pe: Pe, packer: string): Tool {
  const entry = probe.sectionAt(pe.optional.AddressOfEntryPoint);
  const [first] = pe.sections;
  const imported = pe.imports.reduce((sum, { functions }) => sum + functions.length, 0);
  const evidence = [
    'Its code is stored compressed or encrypted.',
    entry && `It starts in section "${entry.name}" (${sectionAccess(entry)}).`,
    first.virtualSize > first.rawSize &&
      `Section "${first.name}" grows from ${formatSize(first.rawSize)} to ${formatSize(first.virtualSize)} when loaded.`,
    `It imports ${countOf(imported, 'function')}.`,
  ];
  return { role: 'packer', name: heading(packer), evidence: evidence.filter(Boolean).join(' ') };
}

export async function findTools(
  source: ByteSource,
  pe: Pe,
  hasRichHeader: boolean,
): Promise<Tool[]> {
  const probe = new Probe(source, pe);
  const { stub, packer } = await examineScope(source, pe);
  return [
    ...(await findCompiler(probe, pe, hasRichHeader)),
    ...(stub ? await describeStub(probe, stub.name) : []),
    ...(packer ? [describePacker(probe, pe, packer)] : []),
  ];
}
