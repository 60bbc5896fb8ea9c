import type { PeLayout } from '../../src/core/pe/parse.ts';

/** Text that a language's runtime leaves in a program. */
const RUNTIME_MARKS = [
  ['Go', 'runtime.goexit'],
  ['Dart', 'Dart_CreateIsolateGroup'],
  ['Zig', 'Unable to dump stack trace'],
  ['Rust', '/rustc/'],
  ['Haskell', 'GHCRTS'],
  ['OCaml', 'OCAMLRUNPARAM'],
] as const;

const DELPHI_SECTIONS = ['CODE', '.itext', '.didata'];
const GNU_LINKER = 2;
const LLVM_LINKER = 14;

/** A best guess, used only to break figures down: no model sees it. */
export function inferToolchain(bytes: Buffer, layout: PeLayout): string {
  if (layout.directories.clr) return '.NET';
  if (layout.sections.some(({ name }) => DELPHI_SECTIONS.includes(name))) return 'Delphi';
  const { MajorLinkerVersion: major, MinorLinkerVersion: minor } = layout.optional;
  const runtime = RUNTIME_MARKS.find(([, mark]) => bytes.includes(mark, 0, 'latin1'));
  if (runtime) return runtime[0];
  // Only Microsoft's linker writes a Rich header, between the DOS stub and the PE header.
  if (bytes.subarray(0, layout.dos.e_lfanew).includes('Rich')) return 'MSVC';
  if (major === GNU_LINKER) return 'MinGW';
  return major === LLVM_LINKER && minor === 0 ? 'LLVM' : 'other';
}
