// Reads the debug directory and the path of the symbols.
import { DamageError } from '../../../bytes/damage.ts';
import type { Headers } from '../headers.ts';
import type { Image } from '../image.ts';
import type { Reader } from '../../../bytes/reader.ts';
import type { DebugInfo } from './evidence.ts';
import { MAX_DEBUG_ENTRIES } from './limits.ts';

const ENTRY_BYTES = 28;
const CODEVIEW = 2;
export const REPRODUCIBLE = 16;
export const EXTENDED_FLAGS = 20;

// prettier-ignore
const TYPES: Partial<Record<number, string>> = {
  1: 'COFF symbols', [CODEVIEW]: 'Link to debug symbols', 3: 'Frame pointers', 4: 'Miscellaneous',
  9: 'Borland', 10: 'Reserved', 12: 'Compiler features', 13: 'Optimisation data',
  14: 'Incremental linking', [REPRODUCIBLE]: 'Reproducible build', 17: 'Embedded debug symbols',
  19: 'Checksum of the debug symbols', [EXTENDED_FLAGS]: 'Further protections',
};

/** Where the path starts in a CodeView record, by its signature: "RSDS" or "NB10". */
const PATH_OFFSETS: Partial<Record<number, number>> = { 0x53445352: 24, 0x3031424e: 16 };

export interface DebugEntry {
  type: number;
  offset: number;
  size: number;
}

/** Appends to `entries` as it goes, so that damage further on keeps what came before it. */
export async function readDebugEntries(
  image: Image,
  { directories: { debug } }: Headers,
  entries: DebugEntry[],
): Promise<void> {
  if (!debug) return;
  for (let i = 0; i < Math.floor(debug.size / ENTRY_BYTES); i++) {
    if (i === MAX_DEBUG_ENTRIES) throw new DamageError('too-many-entries');
    const entry = await image.view(debug.address + i * ENTRY_BYTES, ENTRY_BYTES);
    const [type, size, rva, pointer] = [12, 16, 20, 24].map((at) => entry.getUint32(at, true));
    // Tools that edit resources move the data and leave the file pointer stale.
    const mapped = rva === 0 ? null : image.locate(rva);
    entries.push({ type, size, offset: typeof mapped === 'number' ? mapped : pointer });
  }
}

export async function readDebugPath(reader: Reader, entries: DebugEntry[]): Promise<string | null> {
  const link = entries.find(({ type }) => type === CODEVIEW);
  if (!link) return null;
  const start = PATH_OFFSETS[(await reader.view(link.offset, 4)).getUint32(0, true)];
  if (start === undefined || start >= link.size) return null;
  return (await reader.text(link.offset + start)) || null;
}

export function describeDebug(entries: DebugEntry[], path: string | null): DebugInfo | null {
  if (entries.length === 0) return null;
  return { entries: entries.map(({ type }) => TYPES[type] ?? `Type ${type}`), path };
}
