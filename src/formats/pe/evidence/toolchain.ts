// Tells a program's language or linker from the traces that they leave.
import type { PeLayout } from '../parse.ts';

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

export interface Toolchain {
  name: string;
  evidence: string;
}

/** The language, where it shows, and otherwise the linker's family. */
export function findToolchain(layout: PeLayout, traces: Traces): Toolchain | null {
  if (layout.directories.clr) return { name: '.NET', evidence: 'It has a .NET header.' };
  const { MajorLinkerVersion: major, MinorLinkerVersion: minor } = layout.optional;
  const linker = `Its linker version is ${major}.${minor}`;
  const section = layout.sections.find(({ name }) => DELPHI_SECTIONS.includes(name));
  if (section) {
    const evidence = `It has a section named ${section.name}, as Borland's linker and its heirs write.`;
    return { name: 'Delphi', evidence };
  }
  if (major === GO_LINKER && layout.sections.some(({ name }) => name === '.symtab')) {
    return { name: 'Go', evidence: `${linker}, and it has a section named .symtab, as Go writes.` };
  }
  const managed = layout.sections.find(({ name }) => NATIVE_AOT_SECTIONS.includes(name));
  if (managed || NATIVE_AOT_HEADERS.some((header) => traces.holds(header))) {
    const sign = managed ? `a section named ${managed.name}` : 'a "DNDH" header for debuggers';
    return {
      name: 'NativeAOT',
      evidence: `It has ${sign}, as .NET compiled to machine code does.`,
    };
  }
  const runtime = RUNTIME_MARKS.find(([, mark]) => traces.holds(mark));
  if (runtime) {
    const [name, mark] = runtime;
    const text = mark.replace('\xff ', '');
    const evidence = `It holds the text "${text}" from ${name}'s runtime, so all or part of it is likely ${name}.`;
    return { name, evidence };
  }
  if (traces.hasRichHeader) {
    const evidence = `${linker}, and it has the Rich header that only Microsoft's linker writes.`;
    return { name: 'MSVC', evidence };
  }
  if (major === GNU_LINKER) return { name: 'MinGW', evidence: `${linker}, a GNU linker's.` };
  if (major !== LLVM_LINKER || minor !== 0) return null;
  return { name: 'LLVM', evidence: `${linker} with no Rich header, as LLVM's linker leaves it.` };
}
