// What a program's code is made of: its compiler, and what that compiler's own tables tell.
import type { ByteRange, ByteSource } from '../../../bytes/byte-source.ts';
import { damageOnly } from '../../../bytes/damage.ts';
import { Reader } from '../../../bytes/reader.ts';
import type { Gap } from '../../finding.ts';
import type { Budget, Child } from '../../format.ts';
import { holdsFiles, resourceChild } from '../dotnet/children.ts';
import { readDotnet, type DotnetFacts } from '../dotnet/dotnet.ts';
import { isPackedLoader } from '../dotnet/packed.ts';
import type { GoPlaces } from '../../go/build-info.ts';
import { readGo, type GoFacts } from '../../go/go.ts';
import { readRust, type RustFacts } from '../../rust/crates.ts';
import { Image } from '../image.ts';
import type { Pe, PeLayout } from '../parse.ts';
import { isExecutable, isWritable, type Section } from '../sections.ts';
import { findCompiler } from './built-with.ts';
import type { Calls } from './calls.ts';
import type { Tool } from './evidence.ts';

export interface Code {
  compiler: Tool | null;
  facts: { dotnet?: DotnetFacts; go?: GoFacts; rust?: RustFacts };
  calls: Calls;
  gaps: Gap[];
  /** The managed resources that hold programs or archives, and the bytes that they take. */
  children(budget: Budget): Child[];
  covers: ByteRange[];
}

function firstSection(
  { sections }: PeLayout,
  isWanted: (section: Section) => boolean,
): ByteRange | undefined {
  const section = sections.find(isWanted);
  return section && { offset: section.offset, size: section.rawSize };
}

const constantsOf = (pe: PeLayout): ByteRange | undefined =>
  firstSection(pe, ({ name }) => name === '.rdata');

export function goPlacesOf(source: ByteSource, pe: PeLayout): GoPlaces {
  const image = new Image(new Reader(source), pe.sections);
  // Old linkers kept the function table with the code.
  const code = firstSection(pe, (section) => isExecutable(section) && !isWritable(section));
  return {
    data: firstSection(pe, (section) => isWritable(section) && section.rawSize > 0),
    tables: [constantsOf(pe), code].filter((range) => range !== undefined),
    offsetOf(address) {
      const offset = image.locate(address - pe.optional.ImageBase);
      return typeof offset === 'number' ? offset : null;
    },
    stripped: pe.coff.NumberOfSymbols === 0,
  };
}

async function fromTables(source: ByteSource, pe: Pe, code: Code): Promise<Partial<Code>> {
  const { imports } = code.calls;
  const dotnet = await readDotnet(source, pe);
  if (dotnet) {
    const covers = dotnet.resources.filter(holdsFiles);
    const gaps: Gap[] = dotnet.cutAt
      ? [{ code: 'limit', limit: 'dotnet-entries', max: dotnet.cutAt }]
      : [];
    if (await isPackedLoader(source, dotnet, covers))
      gaps.push({ code: 'packed', packer: 'unknown' });
    return {
      facts: { dotnet: dotnet.facts },
      calls: { imports: [...imports, ...dotnet.pinvokes], linked: dotnet.members },
      gaps,
      children: (budget) => covers.map((resource) => resourceChild(source, resource, budget)),
      covers,
    };
  }
  if (code.compiler?.name === 'Rust') {
    const rust = await readRust(source, constantsOf(pe));
    return { facts: { rust }, calls: { imports, linked: rust.crates.map(({ name }) => name) } };
  }
  const go = code.compiler?.name === 'Go' && (await readGo(source, goPlacesOf(source, pe)));
  if (!go) return {};
  return { facts: { go: go.facts }, calls: { imports, linked: go.functions.concat(go.packages) } };
}

export async function readCode(source: ByteSource, pe: Pe): Promise<Code> {
  const code: Code = {
    compiler: await findCompiler(source, pe),
    facts: {},
    calls: { imports: [...pe.imports, ...pe.delayImports], linked: [] },
    gaps: [],
    children: () => [],
    covers: [],
  };
  try {
    return { ...code, ...(await fromTables(source, pe, code)) };
  } catch (error) {
    const part = pe.directories.clr ? 'dotnet-metadata' : 'go-build-record';
    return { ...code, gaps: [{ code: 'table-cut', fault: damageOnly(error).fault, part }] };
  }
}
