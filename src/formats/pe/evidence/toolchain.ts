// Tells a program's language or linker from the traces that they leave.
import type { PeLayout } from '../parse.ts';
import type { Tool, ToolSign } from './evidence.ts';

/** Text that a language's runtime leaves in a program. */
const RUNTIME_MARKS = [
  ['Go', '\xff Go build ID:'],
  ['Go', '\xff Go buildinf:'],
  ['Go', 'runtime.goexit'],
  ['Dart', 'Dart_CreateIsolateGroup'],
  ['Zig', 'Unable to dump stack trace'],
  ['Nim', 'SIGSEGV: Illegal storage access'],
  ['Nim', 'fatal.nim'],
  ['Rust', '/rustc/'],
  ['Haskell', 'GHCRTS'],
  ['OCaml', 'OCAMLRUNPARAM'],
] as const;

const GNU_LINKER = 2;
const GO_LINKER = 3;
const LLVM_LINKER = 14;
const DELPHI_SECTIONS = ['CODE', '.itext', '.didata'];
const NATIVE_AOT_SECTIONS = ['.managed', 'hydrated'];
/** The header that its runtime keeps for debuggers: a cookie, and a major version. */
const NATIVE_AOT_HEADERS = [1, 2, 3, 4, 5, 6].map((major) => `DNDH${String.fromCharCode(major)}\0`);

export interface Traces {
  /** Whether the program holds some text, written with one character for each byte. */
  holds(mark: string): boolean;
  hasRichHeader: boolean;
}

export type Toolchain = Pick<Tool, 'name' | 'signs'>;

const found = (name: string, ...signs: ToolSign[]): Toolchain => ({ name, signs });

/** The language, where it shows, and otherwise the linker's family. */
export function findToolchain(layout: PeLayout, traces: Traces): Toolchain | null {
  if (layout.directories.clr) return found('.NET', { code: 'dotnet-header' });
  const { MajorLinkerVersion: major, MinorLinkerVersion: minor } = layout.optional;
  const linker: ToolSign = { code: 'linker', version: `${major}.${minor}` };
  const section = (names: string[]): ToolSign | undefined => {
    const name = layout.sections.find((one) => names.includes(one.name))?.name;
    return name ? { code: 'section', name } : undefined;
  };
  const delphi = section(DELPHI_SECTIONS);
  if (delphi) return found('Delphi', delphi);
  const symbols = section(['.symtab']);
  if (major === GO_LINKER && symbols) return found('Go', linker, symbols);
  const managed = section(NATIVE_AOT_SECTIONS);
  if (managed || NATIVE_AOT_HEADERS.some((header) => traces.holds(header))) {
    return found('NativeAOT', managed ?? { code: 'native-aot-header' });
  }
  const runtime = RUNTIME_MARKS.find(([, mark]) => traces.holds(mark));
  if (runtime) {
    const [language, mark] = runtime;
    return found(language, { code: 'runtime-text', text: mark.replace('\xff ', ''), language });
  }
  if (traces.hasRichHeader) return found('MSVC', linker, { code: 'rich-header' });
  if (major === GNU_LINKER) return found('MinGW', linker);
  if (major !== LLVM_LINKER || minor !== 0) return null;
  return found('LLVM', linker, { code: 'no-rich-header' });
}
