import { describe, expect, it } from 'vitest';
import { shippedModels } from '../../cli/model-files.ts';
import reference from '../../features/whole-file/extract.reference.json';
import { FEATURE_COUNT, START } from '../../features/whole-file/layout.ts';
import { blobFiles, packModel } from '../../ml/store.ts';
import { buildSamples } from '../../samples/samples.ts';
import { buildPe } from '../../samples/writer/build-pe.ts';
import { wholeFileFeaturesOf } from '../../testing/whole-file-features.ts';
import { WHOLE_FILE_PROGRAMS } from '../../testing/whole-file-programs.ts';
import { describeWholeFileReason } from '../../verdict/wording/whole-file-reasons.ts';
import { loadWholeFileModel, WHOLE_FILE_MODEL } from './model.ts';
import { reasonsFor } from './reasons.ts';

const [ordinary, packed, signed] = await Promise.all(
  buildSamples().map(({ bytes }) => wholeFileFeaturesOf(bytes)),
);
const published = await loadWholeFileModel(shippedModels).catch(() => null);

/** One split: these log-odds where the feature is zero, and their opposite where it is more. */
async function stump(feature, logOdds) {
  const tensor = (...values) => ({ shape: [values.length], values: Float32Array.from(values) });
  const files = await packModel(
    WHOLE_FILE_MODEL,
    { inputCount: FEATURE_COUNT, categories: [] },
    {
      roots: tensor(0),
      splits: tensor(feature, 0, 0, ~0, ~1, 0),
      leaves: tensor(logOdds, -logOdds),
    },
  );
  return loadWholeFileModel(async (path) => files[path]);
}

it('names the model when it was built without it', async () => {
  await expect(loadWholeFileModel(blobFiles({}))).rejects.toThrow('without the whole-file weights');
});

it('gives a signature no credit in the unsigned score, nor takes away its blame', async () => {
  const [high, low] = [-3, 3].map((x) => expect.closeTo(1 / (1 + Math.exp(x)), 9));
  expect((await stump(START.signature, 3)).judge(signed)).toEqual({
    score: low,
    unsignedScore: high,
    reasons: [{ code: 'signature-discounted', effect: 3 }],
  });
  expect((await stump(START.signature, -3)).judge(signed)).toMatchObject({
    score: high,
    unsignedScore: high,
  });
});

describe('reasons', () => {
  const sentences = (file, effect) =>
    reasonsFor(file, new Float64Array(FEATURE_COUNT).fill(effect)).map(describeWholeFileReason);

  it('come with the contribution behind them', async () => {
    const { reasons } = (await stump(START.importCount, 2)).judge(
      await wholeFileFeaturesOf(buildPe()),
    );
    expect(reasons).toEqual([{ code: 'few-imports', count: 0, effect: 2 }]);
  });

  it('state only what holds, however much the features counted', () => {
    expect(sentences(packed, 1)).toMatchInlineSnapshot(`
      [
        "The program imports very little: 4 functions.",
        "Most of the file (93%) is compressed or encrypted.",
        "The program can rewrite its own code: 1 section can be both written and run.",
        "The program has no digital signature.",
      ]
    `);
    expect(sentences(packed, -1)).toMatchInlineSnapshot(`[]`);
    expect(sentences(ordinary, -1)).toMatchInlineSnapshot(`
      [
        "None of the sections looks compressed or encrypted.",
        "16% of the file is plain text.",
        "The program has version information, as most released software does.",
      ]
    `);
    expect(sentences(signed, 1)).toMatchInlineSnapshot(`[]`);
  });

  it('leave out a fact that did not move the score', () => {
    expect(sentences(packed, 0)).toEqual([]);
  });

  it('do not hold its imports against a .NET program', async () => {
    const managed = await wholeFileFeaturesOf(buildPe({ directories: { 14: [0x1000, 72] } }));
    expect(sentences(managed, 1).join()).not.toContain('imports');
  });
});

describe('the published model', () => {
  it("gives LightGBM's score for the authors' features", async ({ skip }) => {
    if (!published) skip('This build lacks the EMBER2024 model.');
    for (const [name, build] of Object.entries(WHOLE_FILE_PROGRAMS)) {
      const { score } = published.judge(await wholeFileFeaturesOf(build()));
      expect(score, name).toBeCloseTo(reference[name].score, 5);
    }
  });
});
