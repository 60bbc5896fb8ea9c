import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test, vi } from 'vitest';
import { formatCorpusRows, readCorpusRows } from '../../training/corpus/rows.ts';
import { loadDetector } from '../models/detector/detector.ts';
import { evaluateHeaders } from './evaluate-headers.ts';
import { shippedModels } from './model-files.ts';

const folder = await mkdtemp(join(tmpdir(), 'bytelens-'));
afterAll(() => rm(folder, { recursive: true }));

const rows = readCorpusRows()
  .filter((row) => row.Machine === 0x8664 && row.Subsystem === 3)
  .slice(0, 3);
const table = formatCorpusRows([...rows, { ...rows[0], Machine: 0xaa64 }]);

async function output(name, content, json = true) {
  await writeFile(join(folder, name), content);
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    await evaluateHeaders(join(folder, name), { json });
    return write.mock.calls.join('');
  } finally {
    write.mockRestore();
  }
}

test("each row gets the detector's answer, in order; ARM64 gets a score but no level", async () => {
  const lines = (await output('rows.csv', table))
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  const detector = await loadDetector(shippedModels);
  const detections = await Promise.all(rows.map((row) => detector.predict(row)));
  expect(lines).toEqual([
    ...detections.map(({ level, score }) => ({ level, score: expect.closeTo(score, 5) })),
    { level: 'not-assessed', score: expect.any(Number) },
  ]);
});

test('gzip and a byte order mark change nothing', async () => {
  expect(await output('rows.CSV.GZ', gzipSync(`\ufeff${table}`))).toBe(
    await output('rows.csv', table),
  );
});

test('without --json it sums the levels up', async () => {
  expect(await output('rows.csv', table, false)).toMatch(/^4 rows[^]*\nall .* 1 \(25%\)\n/);
});

test('a fault is named with its file', async () => {
  await expect(output('cut.csv.gz', gzipSync(table).subarray(0, 99))).rejects.toThrow(
    /cut.csv.gz: .* damaged or cut off/,
  );
});
