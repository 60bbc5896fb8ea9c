import type { PeLayout } from '../../src/core/pe/parse.ts';

/** Text that a language's runtime leaves in a program. */
const RUNTIME_MARKS = [
  ['Go', '\xff Go buildinf:'],
  ['Go', '\xff Go build ID: "'],
  ['Dart', 'Dart_CreateIsolateGroup'],
  ['Zig', 'ZIG_DEBUG_COLOR'],
  ['Zig', 'reached unreachable code'],
  ['Rust', '/rustc/'],
  ['Haskell', 'GHCRTS'],
  ['OCaml', 'OCAMLRUNPARAM'],
  ['Free Pascal', 'FPC 3.'],
] as const;

const BORLAND_LINKER = 25;
const GNU_LINKER = 2;
const LLVM_LINKER = 14;

/** A best guess, used only to break figures down: no model sees it. */
export function inferToolchain(bytes: Buffer, layout: PeLayout): string {
  if (layout.directories.clr) return '.NET';
  const has = (...names: string[]): boolean =>
    layout.sections.some(({ name }) => names.includes(name));
  const { MajorLinkerVersion: major, MinorLinkerVersion: minor } = layout.optional;
  if (major === GNU_LINKER && minor === BORLAND_LINKER && has('CODE', '.itext', '.didata')) {
    return 'Delphi';
  }
  const runtime = RUNTIME_MARKS.find(([, mark]) => bytes.includes(mark, 0, 'latin1'));
  if (runtime) return runtime[0];
  // Only Microsoft's linker writes a Rich header, between the DOS stub and the PE header.
  if (bytes.subarray(0, layout.dos.e_lfanew).includes('Rich')) return 'MSVC';
  if (major === GNU_LINKER) return 'MinGW';
  return major === LLVM_LINKER && minor === 0 ? 'LLVM' : 'other';
}
