// Measures how far a checksum, a self-made signature and a disarmed entry point move the score.
import { quantile } from 'd3-array';
import { memorySource } from '../../src/bytes/byte-source.ts';
import { viewOf } from '../../src/bytes/bytes.ts';
import type { WholeFileJudgement } from '../../src/checks/models/answers.ts';
import { shippedModels } from '../../src/cli/model-files.ts';
import { directoriesOffset } from '../../src/features/whole-file/pefile/read.ts';
import { optionalHeaderOffset } from '../../src/formats/pe/headers.ts';
import { parseLayout } from '../../src/formats/pe/parse.ts';
import { disarm, withPlausibleEntry } from '../../src/lab/images/disarm.ts';
import { loadWholeFileModel } from '../../src/models/whole-file/model.ts';
import { ordinaryProgram } from '../../src/samples/programs.ts';
import { concat, words } from '../../src/samples/writer/build-pe.ts';
import { wholeFileFeaturesOf } from '../../src/testing/whole-file-features.ts';
import { TestAuthority } from '../evidence/test-authority.ts';
import { backdoorFiles, corpusFiles } from './whole-file-samples.ts';

const THRESHOLDS = [0.634, 0.8, 0.9, 0.956, 0.98];
/** 1 January 2026. */
const STAMP_TIME = '1767225600';

type Change = (bytes: Uint8Array) => Promise<Uint8Array>;
type Judge = (bytes: Uint8Array) => Promise<WholeFileJudgement>;

/** The PE checksum: the file's 16-bit words added with carry, and then its size. */
const withChecksum: Change = async (bytes) => {
  const copy = Uint8Array.from(bytes);
  const field = optionalHeaderOffset((await parseLayout(memorySource(bytes)))!.dos) + 64;
  copy.fill(0, field, field + 4);
  const total = copy.reduce((sum, byte, at) => sum + byte * (at % 2 ? 256 : 1), 0);
  viewOf(copy).setUint32(field, ((total - 1) % 0xffff) + 1 + copy.length, true);
  return copy;
};

/** As osslsigncode would put it there, since a backdoor is never written out to be signed. */
function withTable(table: Uint8Array): Change {
  return async (bytes) => {
    const layout = (await parseLayout(memorySource(bytes)))!;
    const old = layout.regions.find(({ kind }) => kind === 'certificates');
    const body = bytes.subarray(0, old?.offset);
    const signed = concat(body, new Uint8Array(-body.length & 7), table);
    signed.set(
      words(4, [signed.length - table.length, table.length]),
      directoriesOffset(layout) + 32,
    );
    return withChecksum(signed);
  };
}

async function changes(): Promise<Record<string, Change>> {
  const program = ordinaryProgram();
  return TestAuthority.with(async (authority) => {
    await authority.issue('Signer', { key: 'rsa', extensions: ['extendedKeyUsage=codeSigning'] });
    await authority.issue('Clock', {
      key: 'rsa',
      extensions: ['extendedKeyUsage=critical,timeStamping'],
    });
    const signing = async (...options: string[]): Promise<Change> =>
      withTable((await authority.sign(program, 'Signer', ...options)).subarray(program.length));
    return {
      checksum: withChecksum,
      signature: await signing(),
      'signature and time stamp': await signing(
        ...[
          '-n',
          'Program',
          '-TSA-certs',
          'Clock.pem',
          '-TSA-key',
          'Clock.key',
          '-TSA-time',
          STAMP_TIME,
        ],
      ),
    };
  });
}

const plausible: Change = async (bytes) =>
  (await withPlausibleEntry(memorySource(bytes))).read(0, bytes.length);

const disarmed: Change = async (bytes) => (await disarm(memorySource(bytes))).read(0, bytes.length);

async function clearedBySigning(title: string, judge: Judge): Promise<void> {
  const all = Object.entries(await changes());
  const rows: WholeFileJudgement[][] = [];
  for await (const bytes of backdoorFiles()) {
    const row = [await judge(bytes)];
    for (const [, change] of all) row.push(await judge(await change(bytes)));
    rows.push(row);
  }
  console.log(
    `Of ${rows.length} backdoors ${title}, cleared and flagged at ${THRESHOLDS.join(', ')}:`,
  );
  for (const key of ['score', 'unsignedScore'] as const) {
    all.forEach(([name], i) => {
      const cells = THRESHOLDS.map((threshold) => {
        const flagged = rows.filter(([original]) => original[key] >= threshold);
        return `${flagged.filter((row) => row[i + 1][key] < threshold).length}/${flagged.length}`;
      });
      console.log(`  ${key}, ${name}: ${cells.join('  ')}`);
    });
  }
}

/** On corpus programs, whose true entry points are known. */
async function movedByEntry(judge: Judge): Promise<void> {
  const kinds = { disarmed, plausible };
  const rows: number[][] = [];
  for await (const bytes of corpusFiles()) {
    const row = [(await judge(bytes)).unsignedScore];
    for (const change of Object.values(kinds))
      row.push((await judge(await change(bytes))).unsignedScore);
    rows.push(row);
  }
  const logOdds = (score: number): number => Math.log(score / (1 - score));
  console.log(
    `Of ${rows.length} corpus files, flagged; and the change in log-odds (5%, median, 95%):`,
  );
  ['true', ...Object.keys(kinds)].forEach((name, i) => {
    const flagged = THRESHOLDS.map((threshold) => rows.filter((row) => row[i] >= threshold).length);
    const shifts = rows.map((row) => logOdds(row[i]) - logOdds(row[0]));
    const spread = [0.05, 0.5, 0.95].map((share) => quantile(shifts, share)!.toFixed(2));
    console.log(`  ${name} entry point: ${flagged.join('  ')}; ${spread.join(', ')}`);
  });
}

export async function wholeFileSigning(): Promise<void> {
  const model = await loadWholeFileModel(shippedModels);
  const judge: Judge = async (bytes) => model.judge(await wholeFileFeaturesOf(bytes));
  await clearedBySigning('as published', judge);
  await clearedBySigning('with a plausible entry point', async (bytes) =>
    judge(await plausible(bytes)),
  );
  await movedByEntry(judge);
}
