import { describe, expect, test } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { parseLayout } from '../../formats/pe/parse.ts';
import { buildPe } from '../../samples/writer/build-pe.ts';
import { loadOpinion } from '../../models/opinion/opinion.ts';
import { seededRandom } from '../../ml/random.ts';
import { dataSetOf } from './data-set.ts';
import { runHeaderExperiment } from './experiment.ts';
import { readColumnTable } from './read-table.ts';
import { DEFAULT_SETTINGS } from './settings.ts';
import { holdOut } from './split.ts';
import { syntheticHeaderTable } from './synthetic.ts';

const TRAINING = { timeout: 120_000 };
const open = (text) => readColumnTable(memorySource(Buffer.from(text)));
const defaults = { ...DEFAULT_SETTINGS, label: 'Malware' };
const run = async (text, settings, onProgress = () => undefined) =>
  runHeaderExperiment(await open(text), { ...defaults, ...settings }, onProgress);
const synthetic = (rows) =>
  syntheticHeaderTable()
    .split('\n', rows + 1)
    .join('\n');

test('a grouped split keeps copies together, and a random one does not', async () => {
  const { rows } = dataSetOf(await open(syntheticHeaderTable()), defaults);
  const straddling = (split) => {
    const { rest, held } = holdOut(rows, 0.2, split, seededRandom(1));
    expect(new Set([...rest, ...held]).size).toBe(rows.length);
    expect(held.length / rows.length).toBeCloseTo(0.2, 1);
    const trained = new Set(rest.map(({ values }) => values.join()));
    return held.filter(({ values }) => trained.has(values.join())).length;
  };
  expect(straddling('grouped')).toBe(0);
  expect(straddling('random')).toBeGreaterThan(10);
});

test(
  'a network learns the synthetic table, with live curves, and repeats from its seed',
  TRAINING,
  async () => {
    const heard = [];
    const first = await run(synthetic(400), { methods: ['model2', 'svm'] }, (p) => heard.push(p));
    expect(Math.min(...first.result.scores.map(({ accuracy }) => accuracy))).toBeGreaterThan(0.8);
    const done = heard.map((progress) => progress.done);
    expect(done).toEqual(done.toSorted((a, b) => a - b));
    expect(done.at(-1)).toBeCloseTo(1);
    expect(heard.findLast(({ curve }) => curve).curve).toEqual(first.result.plots[1]);
    expect(first.result.plots[1].series.map(({ name }) => name)).toEqual([
      'training',
      'validation',
    ]);
    const again = await run(synthetic(400), { methods: ['model2'] });
    expect(again.result.scores[0]).toEqual(first.result.scores[0]);
    expect(again.model).toEqual(first.model);
    expect(Buffer.from(first.model.files['opinion/manifest.json']).includes('synthetic')).toBe(
      false,
    );
  },
);

test(
  'on labels that are noise, training stops early and scores no better than chance',
  TRAINING,
  async () => {
    const random = seededRandom(2);
    const draw = (most) => Math.floor(random() * most);
    const lines = Array.from({ length: 600 }, () =>
      [draw(1e6), draw(1e6), draw(300), draw(2)].join(),
    );
    const { result, model, whyUnusable } = await run(`a,b,c,Malware\n${lines.join('\n')}`, {
      methods: ['model2'],
    });
    expect(result.scores[0].accuracy).toBeLessThan(0.62);
    expect(result.plots[1].series[0].points.length).toBeLessThan(20);
    expect([model, whyUnusable]).toEqual([
      null,
      expect.stringMatching(/cannot read a from a file/),
    ]);
  },
);

test('repeats take the next seeds', async () => {
  const accuracy = async (seed, repeats) =>
    (await run(synthetic(200), { methods: ['tree'], seed, repeats })).result.scores[0].accuracy;
  const [third, fourth] = [await accuracy(3, 1), await accuracy(4, 1)];
  expect(third).not.toBe(fourth);
  expect(await accuracy(3, 2)).toBeCloseTo((third + fourth) / 2, 10);
});

describe("the second opinion applies what it learnt to a file's own headers", TRAINING, () => {
  const lines = Array.from({ length: 40 }, (_, i) => [i, i % 2 ? 0x14c : 0x8664, i % 2].join());
  const text = `minor_image_version,MACHINE,Malware\n${lines.reverse().join('\n')}`;
  test.each([
    ['model1', 'paper'],
    ['dnn2', 'quick'],
    ['cnn-lstm', 'quick'],
    ['tree', 'quick'],
    ['svm', 'paper'],
  ])('%s, %s', async (method, preset) => {
    const { model, result } = await run(text, { methods: [method], preset });
    const opinion = await loadOpinion(async (path) => model.files[path]);
    const judge = async (wide) =>
      opinion.predict(await parseLayout(memorySource(buildPe({ wide }))));
    const { accuracy } = result.scores[0];
    expect(await judge(false)).toMatchObject({ malware: true, method, accuracy });
    expect((await judge(true)).score).toBeLessThan(0.5);
    expect(await opinion.selfCheck()).toBe(true);
    opinion.dispose();
  });
});

test("the finding has the best method's accuracy beside the paper's, and knows a lucky guess", async () => {
  const { finding, scores } = (await run(synthetic(400), { methods: ['tree', 'svm'] })).result;
  const best = Math.max(...scores.map(({ accuracy }) => 100 * accuracy));
  expect(finding.sentence).toContain(`highest of 2 methods and got ${best.toFixed(1)}%`);
  expect(finding.sentence).not.toContain('not clearly better');
  expect(finding.chart.rows.map(({ paper }) => paper[0])).toEqual([96.45, 95.11]);
  const random = seededRandom(3);
  const noise = Array.from({ length: 300 }, () => [random(), Number(random() < 0.2)].join());
  const { result } = await run(`a,Malware\n${noise.join('\n')}`, { methods: ['svm'] });
  expect(result.finding.sentence).toMatch(/not clearly better.* 91.67% to 96.13% for this method/);
});
