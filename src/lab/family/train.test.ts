import { describe, expect, it } from 'vitest';
import { ORDINARY } from '../../models/family/classes.ts';
import { decideFamily, scoreMethods } from '../../models/family/combine.ts';
import { packFamilyModel, readFamilyModel } from '../../models/family/stored.ts';
import { VIEWS } from '../../models/family/views.ts';
import { NETWORKS } from '../../ml/networks/network.ts';
import { seededRandom } from '../../ml/random.ts';
import { isNamed, isRight, shareOf } from './figures.ts';
import { fitMethod } from './held-out.ts';
import { trainFamilies } from './train.ts';
import { chooseConfidence } from './tune.ts';

const random = seededRandom(1);
const LABELS = ['Agent', 'Gbot', 'Poison', ORDINARY.modern];

/** The traits and each network's middle stage tell the `kind`; all else is noise. */
function observe(kind) {
  const stage = (signal) =>
    Float32Array.from({ length: 4 }, (_, i) => random() + (i === kind % 4 ? signal : 0));
  const traits = Array.from({ length: 30 }, (_, i) => kind * 100 + i).filter(() => random() < 0.9);
  return {
    texture: { coarseness: random(), contrast: random(), directionality: random() },
    pooled: VIEWS.map(() => [stage(0), stage(2), stage(0)]),
    traits: Float32Array.from(traits),
  };
}

const sampleOf = (label, group, observation) => ({ label, group, observation, lookalikes: [] });

describe('on classes that can be told apart', () => {
  const samples = Array.from({ length: 80 }, (_, i) => sampleOf(LABELS[i % 4], i, observe(i % 4)));
  const strangers = [5, 6].map((kind) => sampleOf('Rare', 'rare', observe(kind)));
  const { recipe, outerFolds, leftOut } = trainFamilies([...samples, ...strangers], random);

  it('finds the telling layer and the right classes', () => {
    expect(recipe.stages.slice(-6)).toEqual([1, 1, 1, 1, 1, 1]);
    expect(outerFolds.filter(isRight)).toHaveLength(80);
  });

  it('never names the catch-all or ordinary software', () => {
    const names = outerFolds.filter(isNamed).map(({ answer }) => answer.best);
    expect(new Set(names)).toEqual(new Set(['Gbot', 'Poison']));
  });

  it('abstains far from all that it has seen, however sure the networks are', () => {
    expect(leftOut.map(({ answer }) => [answer.best, answer.outcome])).toEqual([
      ['Gbot', 'unfamiliar'],
      ['Poison', 'unfamiliar'],
    ]);
  });

  it('answers the same once stored', async () => {
    // A stored model is checked against the networks' real widths.
    const widen = ({ pooled, ...rest }) => ({
      ...rest,
      pooled: pooled.map((stages, view) =>
        NETWORKS[VIEWS[view].network].channels.map((width, stage) =>
          new Float32Array(width).map((_, i) => stages[stage][i % 4]),
        ),
      ),
    });
    const few = samples.slice(0, 8).map((one) => ({ ...one, observation: widen(one.observation) }));
    const learned = recipe.methods.map((method, i) =>
      fitMethod(method, recipe.stages[i], { ...recipe, samples: few, random }),
    );
    const files = await packFamilyModel({
      recipe,
      learned,
      noun: 'family',
      period: '',
      networks: {},
    });
    const stored = await readFamilyModel(async (path) => files[path]);
    const observation = widen(observe(1));
    const [before, after] = [{ recipe, learned }, stored].map((model) =>
      decideFamily(scoreMethods(model.learned, model.recipe, observation), model.recipe),
    );
    expect(after.probabilities).toEqual(
      before.probabilities.map((probability) => expect.closeTo(probability, 2)),
    );
  });
});

it('scores at probability when only near-duplicates share a label', () => {
  const samples = Array.from({ length: 40 }, (_, i) => {
    const observation = { ...observe(Math.floor(i / 4)), traits: observe(i).traits };
    return Array(2).fill(sampleOf(LABELS[i % 4], i, observation));
  });
  const { outerFolds } = trainFamilies(samples.flat(), random);
  expect(shareOf(outerFolds, isRight, random).value).toBeLessThan(0.5);
});

describe('the confidence thresholds', () => {
  const gbot = (label, confidence) => ({ sample: { label }, best: 'Gbot', confidence });
  const right = [0.3, 0.6, 0.7, 0.9].map((confidence) => gbot('Gbot', confidence));

  it.each([
    ['ask for a majority when nothing is wrong', [], [0.5, 0.5]],
    ['all rise above a wrong name', [gbot('Poison', 0.65)], [0.7, 0.7]],
    ['clear an ordinary program in its family only', [gbot(ORDINARY.modern, 0.8)], [0.801, 0.5]],
    ['are out of reach when the aim is', [gbot('Poison', 0.95)], [2, 2]],
  ])('%s', (_, others, [Gbot, Poison]) => {
    expect(chooseConfidence([...right, ...others], ['Gbot', 'Poison'])).toEqual({ Gbot, Poison });
  });
});

it("gives a share of 0 Wilson's upper bound", () => {
  const outcomes = Array.from({ length: 100 }, (_, group) => ({ sample: { group } }));
  expect(shareOf(outcomes, () => false, random).high).toBeCloseTo(0.037, 3);
});
