import { group as groupBy } from 'd3-array';
import { beforeAll, describe, expect, test } from 'vitest';
import { HEADER_FIELDS } from '../../src/formats/pe/header-vector.ts';
import { readCorpus, readTables } from './data.ts';
import { seededRandom } from '../../src/ml/random.ts';
import { startWasm } from '../../src/ml/wasm.ts';
import { totalWeight, weightedShare } from '../../src/lab/statistics/roc.ts';
import { balance } from './balance.ts';
import { FALSE_ALARM_LIMITS, KINDS, ordinaryFiles, WIDEST_LIMIT } from './calibration.ts';
import { cardFiles } from './card.ts';
import { partOf } from './groups.ts';
import { readSource } from './read-source.ts';
import { RECIPE } from './recipe.ts';
import { prepareSamples } from './samples.ts';
import { BAZAAR, SOURCES } from './sources.ts';
import { isTest, trainAndCalibrate } from './train.ts';

const QUICK = {
  ...RECIPE,
  plan: { ...RECIPE.plan, steps: 40, batchSize: 16 },
  trees: 8,
  treeRows: 200,
};

const kinds = groupBy(
  prepareSamples(readCorpus(), seededRandom(1)),
  ({ kind, group }) => kind + group,
);
const ordinary = [...kinds.values()]
  .flatMap((same) => same.slice(0, 2))
  .map((row) => ({ ...row, lacks: [] }));
// Made-up malware: the same headers, with a trait that no ordinary file has.
const malware = ordinary.map(({ header }) => ({
  source: BAZAAR,
  malware: true,
  lacks: [],
  header: { ...header, NumberOfSections: 60, SizeOfHeaders: 50_000 },
}));
const samples = prepareSamples([...ordinary, ...malware], seededRandom(1));

test('the test groups are frozen: a part follows from the FNV-1a hash of a name', () => {
  // The published hashes of these are 0x811c9dc5, 0xe40c292c and 0xbf9cf968.
  expect(['', 'a', 'foobar'].map(partOf)).toEqual([2, 'test', 'test']);
});

test("one publisher's many files weigh as much as another's one", () => {
  const [first] = samples;
  const many = Array.from({ length: 700 }, () => ({ ...first, group: 'many' }));
  const { samples: weighted } = balance([...samples, ...many, { ...first, group: 'one' }]);
  const weightOf = (name) => totalWeight(weighted.filter(({ group }) => group === name));
  expect(weightOf('many')).toBeCloseTo(weightOf('one'), 10);
});

test('a field that a table lacks is filled from a like row, so its absence names nothing', () => {
  const source = SOURCES.find(({ id }) => id === 'ncc-2021');
  const fields = HEADER_FIELDS.filter((field) => !source.lacks.includes(field));
  const { header } = samples.find((sample) => sample.kind === 'dll' && !isTest(sample));
  const text = `SampleName,IsMalware,${fields}\nlibrary.DLL,1.0,${fields.map((field) => header[field])}`;
  const rows = [{ ...malware[0], header, malware: false, origin: undefined }, ...ordinary];
  const filled = prepareSamples([...rows, ...readSource(source, text)], seededRandom(1)).at(-1);
  expect(filled).toMatchObject({ source: 'ncc-2021', malware: true, kind: 'dll' });
  expect(filled.header.SizeOfOptionalHeader).toBe(header.SizeOfOptionalHeader);
});

test('missing tables are listed with where to get them', async () => {
  await expect(readTables('no-such-folder')).rejects.toThrow(/bazaar-2026.csv, from github.com/);
});

describe('training', () => {
  let trained;
  beforeAll(async () => {
    await startWasm();
    trained = await trainAndCalibrate(QUICK, samples, seededRandom(2));
  });

  test.each(KINDS)('keeps to the false-alarm limits among %s files', (name) => {
    const files = ordinaryFiles(trained.outOfFold.filter(({ kind }) => kind === name));
    for (const [level, limit] of Object.entries({
      ...FALSE_ALARM_LIMITS,
      suspicious: WIDEST_LIMIT,
    })) {
      const threshold = trained.detector.calibration[name].thresholds[level];
      expect(weightedShare(files, ({ score }) => score >= threshold)).toBeLessThanOrEqual(limit);
    }
  });

  test('learns nothing from the test rows', async () => {
    const changed = samples.map((sample) =>
      isTest(sample) ? { ...sample, header: { ...sample.header, SizeOfCode: 1 } } : sample,
    );
    const again = await trainAndCalibrate(QUICK, changed, seededRandom(2));
    const learnt = ({ detector }) => ({
      ...detector,
      calibration: KINDS.map((kind) => detector.calibration[kind].thresholds),
    });
    expect(learnt(again)).toEqual(learnt(trained));
  });

  test('writes a card that shows the planted trait was learnt', () => {
    const measured = { ...trained, seed: 2, baseline: trained.test, withoutCorpus: trained.test };
    const card = cardFiles(measured)['card.md'];
    const [, onTest] = /against the corpus \| +\| ([\d.]+)/.exec(card);
    expect(Number(onTest)).toBeGreaterThan(0.97);
    expect(card).not.toContain('NaN');
  });

  test('counts malware that looks like a stock stub as missed', () => {
    const stub = trained.outOfFold.find(({ origin }) => origin?.stub);
    const test = trained.test.map((row) =>
      row.malware ? { ...row, header: stub.header, score: 1 } : row,
    );
    const card = cardFiles({ ...trained, test, seed: 2, baseline: test, withoutCorpus: test })[
      'card.md'
    ];
    expect(card).toContain('called `suspicious` or worse | 50% | 100.0%');
    expect(card).toContain('`malware-like`, with those as misses |  | 0.0%');
  });
});
