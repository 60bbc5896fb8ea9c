// Attributes each corpus file to the publisher that built it.
import type { CorpusRow } from './rows.ts';

/** Smaller programs agree in size and entry point by chance. */
const SMALLEST_TELLING_CODE = 32 * 1024;
/** Debian builds everything from source, also what is named like another's file. */
const BUILDS_ITS_OWN = /^debian-/;

export interface VendorRule {
  publisher: string;
  pathEnd: RegExp;
}

/** Reads lines of "publisher pattern pattern ..."; `#` starts a comment line. */
export function parseVendorRules(text: string): VendorRule[] {
  return text
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([publisher]) => publisher !== '' && !publisher.startsWith('#'))
    .map(([publisher, ...patterns]) => ({
      publisher,
      pathEnd: new RegExp(`(?:^|/)(?:${patterns.join('|')})$`, 'i'),
    }));
}

/** What stays the same when a native program is signed, or given another icon or payload. */
function buildOf(row: CorpusRow): string {
  if (row.toolchain === '.NET' || row.SizeOfCode < SMALLEST_TELLING_CODE) return row.sha256;
  const { Machine, MajorLinkerVersion, MinorLinkerVersion, SizeOfCode, AddressOfEntryPoint } = row;
  return [Machine, MajorLinkerVersion, MinorLinkerVersion, SizeOfCode, AddressOfEntryPoint].join();
}

function builderOf({ publisher, path }: CorpusRow, rules: VendorRule[]): string {
  if (BUILDS_ITS_OWN.test(publisher)) return publisher;
  const plainPath = path.replaceAll('!', '/');
  return rules.find(({ pathEnd }) => pathEnd.test(plainPath))?.publisher ?? publisher;
}

/**
 * One row for each file, under the publisher that built it rather than the one that shipped it, so
 * that a split by publisher keeps a program's copies and versions on one side.
 */
export function attribute(rows: CorpusRow[], rules: VendorRule[]): CorpusRow[] {
  const files = new Map<string, CorpusRow>();
  const builders = new Map<string, string>();
  for (const row of rows) {
    if (files.has(row.sha256)) continue;
    const publisher = builders.get(buildOf(row)) ?? builderOf(row, rules);
    builders.set(buildOf(row), publisher);
    files.set(row.sha256, { ...row, publisher });
  }
  return [...files.values()];
}
