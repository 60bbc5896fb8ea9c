import { expect, it } from 'vitest';
import { walk } from './walk.ts';
import { memorySource } from '../bytes/byte-source.ts';
import { headerChecks } from '../testing/scan-bytes.ts';
import { MIB } from '../common/sizes.ts';
import { HOSTILE_FILES } from '../testing/hostile-files.ts';

/** Reads and text are counted in place of time, which `npm run bench -- hostile` measures. */
async function costOf(bytes) {
  const source = memorySource(bytes);
  let reads = 0;
  const counting = { ...source, read: (...range) => (reads++, source.read(...range)) };
  const entry = { path: 'a.exe', size: bytes.length, open: (use) => use(counting) };
  const { report } = await walk(entry, {
    checks: headerChecks,
    skips: { family: 'turned-off' },
    onFile() {},
  });
  const { imports, delayImports, exports } = report.pe;
  const names = [exports, ...[...imports, ...delayImports].map(({ functions }) => functions)];
  return { report, reads, text: names.flat().join('').length };
}

it.each(Object.keys(HOSTILE_FILES))(
  '%s: a whole report, at a bounded cost',
  async (claim) => {
    const { report, reads, text } = await costOf(HOSTILE_FILES[claim]());
    expect(report.file.sha256).toHaveLength(64);
    expect(reads).toBeLessThan(350);
    expect(text).toBeLessThanOrEqual(12 * MIB);
  },
  30_000,
);

it('says that it cut names which all point at the same text', async () => {
  const { report } = await costOf(HOSTILE_FILES['4 billion exports, and 100 MB of names']());
  expect(report.pe.notes).toEqual(
    ['import', 'delay import', 'export'].map((table) => `The ${table} table is too large to read.`),
  );
}, 30_000);
