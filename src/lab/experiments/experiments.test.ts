import { describe, expect, it, vi } from 'vitest';
import { shippedModels } from '../../cli/model-files.ts';
import { memorySource } from '../../bytes/byte-source.ts';
import { extractFeatures } from '../../features/extract.ts';
import { resizePicture } from '../../features/resize.ts';
import { buildPe } from '../../samples/writer/build-pe.ts';
import { argmax } from '../../ml/classifiers/vectors.ts';
import { loadFamilyModel } from '../../models/family/family.ts';
import { seededRandom } from '../../ml/random.ts';
import { readModel } from '../../ml/store.ts';
import { readDataSet } from '../datasets/data-set.ts';
import { selectSamples } from '../datasets/selection.ts';
import {
  PLANTED_NOTE,
  SYNTHETIC_LABELS,
  syntheticDataSet,
  syntheticEntries,
  syntheticFile,
} from '../synthetic/families.ts';
import { trainSaltingDemo } from '../synthetic/salting-demo.ts';
import { SYNTHETIC_NOTE } from '../wording.ts';
import { hashingExperiment } from './hashing.ts';
import { Progress } from './progress.ts';
import { estimateImageRun, runImageExperiment } from './run.ts';
import { textureExperiment } from './texture.ts';

const hasMobileNet = await readModel(shippedModels, 'mobilenet').then(Boolean, () => false);
const dataSet = await readDataSet(syntheticEntries(1, 10));
const onlyLabels = SYNTHETIC_LABELS.slice(0, 3);
const OPTIONS = { preset: 'paper', split: 'grouped', seed: 1, onlyLabels };

/** Runs an experiment with a thumbnail standing in for a network's features. */
async function runOnThumbnails(experiment, options, stored = new Map(), hash = 'weights') {
  const embed = vi.fn(async ({ pictures }) =>
    pictures.map((picture) => [resizePicture(picture, 4).pixels]),
  );
  const plan = experiment.plan(options.selection ?? selectSamples(dataSet, OPTIONS, experiment), {
    ...OPTIONS,
    ...options,
  });
  const updates = [];
  const { result } = await plan.run({
    networks: { embed, weightsHashes: { mobilenet: hash, googlenet: hash } },
    cache: {
      get: async (key) => stored.get(key),
      put: async (key, value) => stored.set(key, value),
    },
    progress: new Progress(plan.seconds, (update) => updates.push(update)),
  });
  const batches = embed.mock.calls.map(([{ pictures }]) => pictures.length);
  return { result, updates, batches, embedded: batches.reduce((a, b) => a + b, 0), stored };
}

it('compares six methods on both splits, and reuses embeddings of the same weights only', async () => {
  const { result, stored } = await runOnThumbnails(textureExperiment, {});
  expect(result.tables[0].rows.map(([, split, tested]) => [split, tested])).toEqual([
    ...Array(6).fill(['70/30', 9]),
    ...Array(6).fill(['10-fold', 30]),
  ]);
  for (const { accuracy } of result.scores) expect(accuracy).toBeGreaterThan(0.5);
  expect(result.finding.sentence).toMatch(/paper reports (95.42% and 96.84|96.84% and 95.42)%/);
  const quick = { preset: 'quick' };
  expect((await runOnThumbnails(textureExperiment, quick, stored)).embedded).toBe(0);
  expect((await runOnThumbnails(textureExperiment, quick, stored, 'others')).embedded).toBe(30);
}, 120_000);

it('embeds in batches, and a half-filled cache gives the same result', async () => {
  const quick = { preset: 'quick' };
  const { result, batches, stored } = await runOnThumbnails(textureExperiment, quick);
  expect(batches).toEqual([8, 8, 8, 6]);
  const half = new Map([...stored].filter((_, i) => i % 2 === 0));
  expect(await runOnThumbnails(textureExperiment, quick, half)).toMatchObject({
    result,
    embedded: 15,
  });
}, 120_000);

it('embeds each salted copy once for five repeats, and resumes to the same result', async () => {
  const options = { networks: ['mobilenet'], levels: [60] };
  const { result, updates, embedded, stored } = await runOnThumbnails(hashingExperiment, options);
  expect(embedded).toBe(30 * 2 * 2);
  const [each, clean] = result.tables;
  expect(each.rows[0]).toEqual(clean.rows[0]);
  const [unsalted, salted] = clean.rows.map((row) => row[clean.columns.indexOf('Hash (%)')]);
  expect(unsalted).toBeGreaterThan(salted + 20);
  expect(result.finding.sentence).toMatch(/^With 60% salt.* 48.0% and 39.0% with 40% salt.$/);
  expect(result.finding.chart.series[0].points[0].y).toBeCloseTo(unsalted, 1);
  const done = updates.map((update) => update.done);
  expect(done).toEqual(done.toSorted((a, b) => a - b));
  expect(updates.at(-1)).toMatchObject({ done: expect.closeTo(1, 1), curve: { type: 'lines' } });
  expect(await runOnThumbnails(hashingExperiment, options, stored)).toMatchObject({
    result,
    embedded: 0,
  });
}, 120_000);

it('scores the synthetic families far higher on a random split than on a grouped one', async () => {
  const planted = await readDataSet(syntheticDataSet());
  const [options, stored] = [{ preset: 'quick', seed: 1 }, new Map()];
  const accuracy = async (split) => {
    const selection = selectSamples(planted, { split, onlyLabels }, textureExperiment);
    const { result } = await runOnThumbnails(textureExperiment, { ...options, selection }, stored);
    return result.scores.find(({ method }) => method === 'GoogLeNet + KNN').accuracy;
  };
  expect((await accuracy('random')) - (await accuracy('grouped'))).toBeGreaterThan(0.1);
}, 120_000);

it('refuses what it cannot run before it opens a file', () => {
  const estimate = (options) => () =>
    estimateImageRun(dataSet, { ...OPTIONS, experiment: 'hashing', ...options });
  expect(estimate({})().networks).toEqual(['mobilenet', 'resnet', 'densenet']);
  expect(estimate({ levels: [61] })).toThrow('between 0 and 60%');
  expect(estimate({ networks: ['googlenet'] })).toThrow('Choose networks');
});

describe.skipIf(!hasMobileNet)('with the published MobileNet', () => {
  it('trains a model that loads as the shipped one does, names its own and abstains on others', async () => {
    const options = { ...OPTIONS, experiment: 'family', preset: 'quick' };
    const { result, model } = await runImageExperiment(dataSet, options, { files: shippedModels });
    expect(result.provenance).toContain(SYNTHETIC_NOTE);
    expect(result.notes).toContain(PLANTED_NOTE);
    expect(result.scores[0].accuracy).toBeGreaterThan(0.8);
    const saved = Buffer.concat(Object.values(model.files));
    const secrets = dataSet.samples.flatMap(({ hash }) => [
      'sample-',
      hash,
      Buffer.from(hash, 'hex'),
    ]);
    expect(secrets.filter((secret) => saved.includes(secret))).toEqual([]);

    const files = vi.fn(async (path) => model.files[path] ?? shippedModels(path));
    const loaded = await loadFamilyModel(files);
    expect(new Set(files.mock.calls.map(([path]) => path.split('/')[0]))).toEqual(
      new Set(['family', 'mobilenet']),
    );
    const answer = async (bytes) => loaded.predict(await extractFeatures(memorySource(bytes)));
    const random = seededRandom(9);
    const names = [];
    for (const label of [...onlyLabels, ...onlyLabels]) {
      const { name } = await answer(syntheticFile(label, random));
      expect([label, null]).toContain(name);
      if (name) names.push(name);
    }
    expect(names.length).toBeGreaterThan(2);
    for (const stranger of SYNTHETIC_LABELS.slice(onlyLabels.length)) {
      expect((await answer(syntheticFile(stranger, random))).name).toBeNull();
    }
    const { status, evidence } = await answer(buildPe());
    expect(status).toBe('abstained');
    expect(Math.max(...evidence.activationMap.values)).toBe(1);
    loaded.dispose();
  }, 120_000);

  it("moves the slider's answer from a file's own family to the donor's", async () => {
    const { labels, own, donor, mix } = await trainSaltingDemo({ files: shippedModels });
    const answers = async (share) =>
      Object.values(await mix(share)).map(({ scores }) => labels[argmax(scores)]);
    expect([await answers(0), await answers(1)]).toEqual([
      [own, own],
      [donor, donor],
    ]);
  }, 120_000);
});
