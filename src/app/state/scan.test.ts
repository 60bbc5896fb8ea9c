import { expect, it, vi } from 'vitest';
import { conclude } from '../../report/conclude.ts';
import { failedReport } from '../../report/failed-report.ts';
import { toRow } from '../../report/row.ts';
import { buildPe } from '../../samples/writer/build-pe.ts';
import { checksSaying, scanBytes } from '../../testing/scan-bytes.ts';
import { isProvisional, listedReport } from './listed-row.ts';
import { scanFile } from './scan-file.ts';
import { Scan } from './scan.ts';

vi.mock('./packs.ts', () => ({ HAS_PACKS: true }));
vi.mock('./scan-file.ts', () => ({ scanFile: vi.fn() }));
vi.mock('../workers/extract-client.ts', () => ({ POOL_SIZE: 1 }));

const LEVELS = ['no-signs', 'malware-like'];

/** A list of one file of each level. `slowPass` gives the report of the second pass, if any. */
function listWith(slowPass) {
  const scan = new Scan(LEVELS.map((path) => ({ path, file: new Blob() })));
  scanFile.mockImplementation(async ({ path }, { withPacks }, { onRow }) => {
    const [quick] = await scanBytes(path, buildPe(), { checks: checksSaying(path) });
    const report = withPacks ? slowPass(quick) : quick;
    if (report) onRow(toRow(report, []));
  });
  return scan;
}

const verdictsOf = ({ state }) =>
  Promise.all(state.rows.map(async (row) => (await listedReport(row)).verdict));
const levelsOf = async (scan) => (await verdictsOf(scan)).map(({ level }) => level);

it('gives no all-clear before the slow checks, and keeps an alarm', async () => {
  const scan = listWith(() => scan.stop());
  await scan.run();
  expect(scan.state.rows.map(isProvisional)).toEqual([true, false]);
  expect(await levelsOf(scan)).toEqual(['not-assessed', 'malware-like']);
});

it('takes back an all-clear that was given under other rules', async () => {
  const scan = listWith((report) => report);
  await scan.run();
  expect(await levelsOf(scan)).toEqual(LEVELS);
  scan.redo();
  scan.stop();
  expect(await levelsOf(scan)).toEqual(['not-assessed', 'malware-like']);
});

it('keeps what was found in a file that has gone by the second pass', async () => {
  const scan = listWith(({ file }) => failedReport(file, 'It has gone.'));
  await scan.run();
  expect(await verdictsOf(scan)).toMatchObject([
    { outcome: 'error', explanation: expect.stringContaining('It has gone.') },
    {
      outcome: 'malware-like',
      caveats: expect.arrayContaining([expect.stringContaining('It has gone.')]),
    },
  ]);
  expect(scan.state.awaitingSlow).toBe(0);
});

it('keeps an alarm through Stop and Continue', async () => {
  const scan = new Scan([{ path: 'a.exe', file: new Blob() }]);
  for (const level of LEVELS.toReversed()) {
    const [report] = await scanBytes('a.exe', buildPe(), { checks: checksSaying(level) });
    const growing = conclude({ ...report, verdict: { provisional: true }, family: undefined });
    scanFile.mockImplementation(async (_, __, { onUpdate }) => {
      onUpdate({ report: growing });
      scan.stop();
    });
    await scan.run();
    expect(scan.state.live.report).toMatchObject({
      verdict: { level: 'malware-like', provisional: false },
      gaps: [{ code: 'stopped' }],
    });
  }
});
