import { beforeEach, expect, it, vi } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { threadUnpacker } from '../../cli/thread-unpacker.ts';
import { InputError } from '../../common/errors.ts';
import { toRow } from '../../report/row.ts';
import { ascii, buildPe } from '../../samples/writer/build-pe.ts';
import { described } from '../../scan/analysis.ts';
import { STAGE_IDS } from '../../scan/stage-ids.ts';
import { walk } from '../../scan/walk.ts';
import { plainZip } from '../../testing/archives.ts';
import { buildZip } from '../../testing/build-zip.ts';
import { checksSaying } from '../../testing/scan-bytes.ts';
import { isProvisional, listedReport } from './listed-row.ts';
import { scanFile } from './scan-file.ts';
import { Scan } from './scan.ts';

vi.mock('./scan-file.ts', () => ({ scanFile: vi.fn() }));
vi.mock('../workers/extract-client.ts', () => ({ POOL_SIZE: 1 }));

const TEXT = ascii('Dear diary');
const PROGRAMS = { 'a.exe': buildPe(), 'b.pdf.exe': buildPe() };
const NESTED = {
  'a.zip': plainZip({ 'in.zip': plainZip({ '1.txt': TEXT, '2.exe': buildPe() }), '3.txt': TEXT }),
};
const RULES = { stages: ['rules'], affects: () => true };

/** What the checks were asked, and what a test has them do. */
let calls, onCall, passwords, progress, isGone;
beforeEach(() => ([calls, onCall, passwords, progress, isGone] = [[], () => {}, [], [], false]));

function logged(check, answer) {
  return async (_, name) => {
    const call = name ? `${check} ${name}` : check;
    calls.push(call);
    onCall(call);
    return answer;
  };
}

/** Does what an extract worker does, in this thread. */
scanFile.mockImplementation(
  async ({ path, bytes }, { live, skips, innerSkips }, listener, signal) => {
    const unlessStopped = (use) => (news) => (signal.aborted ? undefined : use(news));
    const rowOf = ({ report, route, state }) => ({ ...toRow(report, route), state });
    const show = live
      ? unlessStopped((examined) => listener.onUpdate(described(examined)))
      : undefined;
    const canned = checksSaying('no-signs');
    const open = async (read) => {
      if (isGone) throw new InputError('It has gone.');
      return read(memorySource(bytes));
    };
    const examined = await walk(
      { path, size: bytes.length, open },
      {
        checks: {
          ...canned,
          judge: logged('judge', await canned.judge()),
          resemble: logged('family', { status: 'abstained', name: null, reason: '' }),
          matchPacks: logged('packs', { used: [], matches: [] }),
          matchRules: logged('rules', []),
        },
        ...{ skips, innerSkips, passwords, unpacker: threadUnpacker, recall: listener.recall },
        onFile: unlessStopped((found) => listener.onRow(rowOf(found))),
        onOpened: unlessStopped((found) => listener.onOpened(rowOf(found))),
        onUpdate: show,
        onProgress: ({ filesDone, files }) => files && progress.push(`${filesDone}/${files}`),
      },
    );
    show?.(examined);
  },
);

const scanOf = (files) => new Scan(Object.entries(files).map(([path, bytes]) => ({ path, bytes })));
const namesOf = ({ state }) => state.rows.map(({ name }) => name);
const verdictsOf = ({ state }) =>
  Promise.all(state.rows.map(async (row) => (await listedReport(row)).verdict));
const levelsOf = async (scan) => (await verdictsOf(scan)).map(({ level }) => level);

/** The calls that this makes, once the scan has ended. */
async function callsFrom(scan, start) {
  calls = [];
  start();
  await vi.waitUntil(() => !scan.state.running, { timeout: 20_000 });
  return calls;
}

it('gives no all-clear before the slow checks, and keeps an alarm', async () => {
  const scan = scanOf(PROGRAMS);
  onCall = (call) => call.startsWith('packs') && scan.stop();
  await scan.run();
  expect(scan.state.rows.map(isProvisional)).toEqual([true, false]);
  expect(await levelsOf(scan)).toEqual(['not-assessed', 'suspicious']);
});

it("runs only the packs in a list's second pass, and opens no container again", async () => {
  await scanOf({ ...NESTED, 'b.exe': buildPe() }).run();
  expect(calls.slice(-2).toSorted()).toEqual(['packs a.zip', 'packs b.exe']);
  expect(calls.filter((call) => call === 'judge')).toHaveLength(2);
  expect(calls.filter((call) => call.startsWith('packs'))).toHaveLength(6);
});

it('runs only new rules again, on files at every depth', async () => {
  const scan = scanOf(NESTED);
  await scan.run();
  const [names, verdicts] = [namesOf(scan), await verdictsOf(scan)];
  const again = await callsFrom(scan, () => scan.redo([RULES]));
  expect(again.toSorted()).toEqual(names.map((name) => `rules ${name}`).toSorted());
  expect([namesOf(scan), await verdictsOf(scan)]).toEqual([names, verdicts]);
  expect(scan.state.live.pictures).toBeDefined();
});

it('compares families without checking anything again', async () => {
  const scan = scanOf({ ...NESTED, 'b.txt': TEXT });
  await scan.run();
  expect(await callsFrom(scan, () => scan.compareFamilies(true))).toEqual(['family']);
  expect(scan.state.rows.filter(({ lacksFamily }) => lacksFamily)).toEqual([]);
});

it('continues an archive from the file where it was stopped', async () => {
  const whole = scanOf(NESTED);
  await whole.run();
  const scan = scanOf(NESTED);
  onCall = (call) => call === 'judge' && scan.stop();
  await scan.run();
  onCall = () => {};
  const rest = await callsFrom(scan, () => scan.run());
  expect(rest.filter((call) => call.startsWith('packs'))).toEqual([
    'packs a.zip/in.zip/2.exe',
    'packs a.zip/3.txt',
  ]);
  expect(await verdictsOf(scan)).toEqual(await verdictsOf(whole));
});

it('counts the files at every depth', async () => {
  await scanOf(NESTED).run();
  expect(progress).toEqual(['0/2', '0/4', '1/4', '3/4']);
});

it('lists what a password has unlocked in its place', async () => {
  const locked = await buildZip({ 'in.zip': plainZip({ '1.txt': TEXT }) }, { password: 'secret' });
  const scan = scanOf({ 'a.zip': plainZip({ 'locked.zip': locked, '2.txt': TEXT }) });
  await scan.run();
  passwords = ['secret'];
  await callsFrom(scan, () => scan.redo([{ stages: STAGE_IDS, affects: (row) => row.isLocked }]));
  expect(namesOf(scan).map((name) => name.split('/').at(-1))).toEqual([
    '1.txt',
    'in.zip',
    'locked.zip',
    '2.txt',
    'a.zip',
  ]);
  expect((await levelsOf(scan)).at(-1)).toBe('no-signs');
});

it('takes back an all-clear that was given under other rules', async () => {
  const scan = scanOf(PROGRAMS);
  await scan.run();
  expect(await levelsOf(scan)).toEqual(['no-signs', 'suspicious']);
  scan.redo([RULES]);
  scan.stop();
  expect(await levelsOf(scan)).toEqual(['not-assessed', 'suspicious']);
});

it('keeps what was found in a file that has gone by the second pass', async () => {
  const scan = scanOf(PROGRAMS);
  onCall = (call) => (isGone ||= call === 'rules b.pdf.exe');
  await scan.run();
  expect(await verdictsOf(scan)).toMatchObject([
    { outcome: 'error', explanation: expect.stringContaining('It has gone.') },
    {
      outcome: 'warning',
      caveats: expect.arrayContaining([expect.stringContaining('It has gone.')]),
    },
  ]);
  expect(scan.state.awaitingSlow).toBe(0);
});

it('keeps an alarm through Stop and Continue', async () => {
  const scan = scanOf({ 'a.zip': plainZip({ ...PROGRAMS, 'c.txt': TEXT, 'd.txt': TEXT }) });
  for (const last of ['c.txt', 'd.txt']) {
    onCall = (call) => call.endsWith(last) && scan.stop();
    await scan.run();
    expect(scan.state.live.report).toMatchObject({
      verdict: { outcome: 'warning', provisional: false },
      gaps: [{ code: 'stopped' }],
    });
  }
});
