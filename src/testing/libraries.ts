// Small libraries and lists of hashes, for tests and for the fuzzer.
import { libraryText, type LibraryEntry } from '../checks/library/library.ts';
import { sketchOf } from '../features/fuzzy/sketch.ts';

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
const ADDED = '2026-03-01T12:00:00.000Z';

export const SAMPLE_ENTRIES: LibraryEntry[] = [
  {
    id: 'a'.repeat(64),
    label: 'Lumma, March',
    mark: 'malicious',
    added: ADDED,
    file: {
      sha256: 'a'.repeat(64),
      format: 'pe',
      tlsh: `T1${'5A'.repeat(35)}`,
      ssdeep: '96:abcdefghijklmnop:qrstuvwx',
      imphash: 'b'.repeat(32),
      imports: sketchOf(['kernel32.dll!ExitProcess']),
      traits: sketchOf(['Machine=332']),
    },
  },
  {
    id: 'c'.repeat(64),
    label: 'Our builds',
    mark: 'good',
    added: ADDED,
    hashes: { sha256: '1'.repeat(64) + '2'.repeat(64), sha1: '', md5: '3'.repeat(32) },
  },
];

/** Inputs for `readImport`. */
export const LIBRARY_FIXTURES: Record<string, () => Uint8Array> = {
  'library.json': () => encode(libraryText(SAMPLE_ENTRIES).join('')),
  'hashes.csv': () =>
    encode(`# A feed\nname,sha256,md5\n"a.exe",${'1f'.repeat(32)},${'2e'.repeat(16)}\n`),
};
