import type { CorpusRow } from './rows.ts';

export interface VendorRule {
  publisher: string;
  fileName: RegExp;
}

/** Reads lines of "publisher pattern pattern ..."; a pattern matches a whole file name. */
export function parseVendorRules(text: string): VendorRule[] {
  return text
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([publisher]) => publisher !== '' && !publisher.startsWith('#'))
    .map(([publisher, ...patterns]) => ({
      publisher,
      fileName: new RegExp(`^(?:${patterns.join('|')})$`, 'i'),
    }));
}

/** Signing a native program, or changing its icon, leaves these as they were. */
function buildOf(row: CorpusRow): string {
  // Small files share all of these by chance; so do .NET files, which may have no entry point.
  const telling = row.toolchain !== '.NET' && row.SizeOfCode >= SMALLEST_TELLING_CODE;
  if (!telling) return row.sha256;
  const { Machine, MajorLinkerVersion, MinorLinkerVersion, SizeOfCode, AddressOfEntryPoint } = row;
  return [Machine, MajorLinkerVersion, MinorLinkerVersion, SizeOfCode, AddressOfEntryPoint].join();
}

const SMALLEST_TELLING_CODE = 32 * 1024;

/**
 * One row for each file, under the publisher that built it rather than the one that shipped it, so
 * that a split by publisher keeps a program's copies and versions on one side.
 */
export function attribute(rows: CorpusRow[], rules: VendorRule[]): CorpusRow[] {
  const files = new Map<string, CorpusRow>();
  const builders = new Map<string, string>();
  for (const row of rows) {
    if (files.has(row.sha256)) continue;
    const name = row.path.replace(/.*[/!]/s, '');
    const isDebians = row.publisher.startsWith('debian-');
    const vendor = isDebians ? undefined : rules.find(({ fileName }) => fileName.test(name));
    const publisher = builders.get(buildOf(row)) ?? vendor?.publisher ?? row.publisher;
    builders.set(buildOf(row), publisher);
    files.set(row.sha256, { ...row, publisher });
  }
  return [...files.values()];
}
