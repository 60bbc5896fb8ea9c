// Guesses which toolchain built a program.
import { findToolchain } from '../../src/formats/pe/evidence/toolchain.ts';
import type { PeLayout } from '../../src/formats/pe/parse.ts';

/** A best guess, used only to break figures down: no model sees it. */
export function inferToolchain(bytes: Buffer, layout: PeLayout): string {
  const found = findToolchain(layout, {
    holds: (mark) => bytes.includes(mark, 0, 'latin1'),
    hasRichHeader: bytes.subarray(0, layout.dos.e_lfanew).includes('Rich'),
  });
  return found?.name ?? 'other';
}
