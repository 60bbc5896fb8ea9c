// The ways to score a pair, and their combination. All are fitted on the tuning half alone.
import { deviation, greatest, mean, range, rollup, sum } from 'd3-array';
import { closeness, type Measure } from '../../src/features/fingerprint.ts';
import { minimize } from '../../src/ml/classifiers/minimize.ts';
import { cosine, dot, squaredDistance } from '../../src/ml/classifiers/vectors.ts';
import type { NetworkId } from '../../src/ml/networks/network.ts';
import type { Observed } from './observe.ts';
import { recallAt, type Pair, type Pairs, type Scorer } from './pairs.ts';

export const FALSE_RATE = 0.01;
/** A false match costs far more than a miss, so the fit attends to the strangers that are most alike. */
const STRANGERS_WEIGHT = 100;
const PENALTY = 1e-3;
const MAX_STEPS = 100;
/** The fit takes every so-manyth stranger, to stay near this number. */
const FITTED_STRANGERS = 40_000;

export function byMeasure(measure: Measure): Scorer {
  return (query, entry) => closeness(measure, query.fingerprint, entry.fingerprint);
}

type Source = NetworkId | 'tamura';

/** A few channels would otherwise outweigh the rest. */
function standardizer(
  tuning: Observed[],
  source: Source,
  stage: number,
): (file: Observed) => Float32Array {
  const rawOf = (file: Observed): Float32Array => file.vectors![source][stage];
  const columns = range(rawOf(tuning[0]).length).map((i) => tuning.map((file) => rawOf(file)[i]));
  const [means, spreads] = [
    columns.map((column) => mean(column)!),
    columns.map((column) => deviation(column) || 1),
  ];
  const done = new Map<Observed, Float32Array>();
  return (file) => {
    if (!done.has(file))
      done.set(
        file,
        rawOf(file).map((value, i) => (value - means[i]) / spreads[i]),
      );
    return done.get(file)!;
  };
}

export function byTexture(tuning: Observed[]): Scorer {
  const vectorOf = standardizer(tuning, 'tamura', 0);
  return (query, entry) => Math.exp(-Math.sqrt(squaredDistance(vectorOf(query), vectorOf(entry))));
}

export const meanRecall = (scorer: Scorer, sets: Pairs[]): number =>
  mean(sets, (pairs) => recallAt(scorer, pairs, FALSE_RATE).value)!;

/** The cosine, at whichever stage does best on the tuning sets. */
export function byNetwork(id: NetworkId, tuning: Observed[], sets: Pairs[]): Scorer {
  const stages = tuning[0].vectors![id].map((_, stage): Scorer => {
    const vectorOf = standardizer(tuning, id, stage);
    return (query, entry) => cosine(vectorOf(query), vectorOf(entry));
  });
  return greatest(stages, (scorer) => meanRecall(scorer, sets))!;
}

function examplesOf({
  relatives,
  strangers,
}: Pairs): { pair: Pair; sign: number; weight: number }[] {
  const sizes = rollup(
    relatives,
    ({ length }) => length,
    ([{ kin }]) => kin,
  );
  const step = Math.ceil(strangers.length / FITTED_STRANGERS);
  const some = strangers.filter((_, i) => i % step === 0);
  return [
    ...relatives.map((pair) => ({
      pair,
      sign: 1,
      weight: 1 / sizes.size / sizes.get(pair[0].kin)!,
    })),
    ...some.map((pair) => ({ pair, sign: -1, weight: STRANGERS_WEIGHT / some.length })),
  ];
}

/** By logistic regression. A part that would count against likeness gets no weight. */
export function fitWeights(parts: Scorer[], sets: Pairs[]): number[] {
  const examples = sets.flatMap(examplesOf);
  const rows = examples.map(({ pair }) =>
    Float64Array.of(...parts.map((part) => part(...pair)), 1),
  );
  const fitted = minimize(
    (point) => {
      const gradient = point.map((value, i) => (i < parts.length ? PENALTY * value : 0));
      let loss = dot(point, gradient) / 2;
      examples.forEach(({ sign, weight }, at) => {
        const margin = sign * dot(point, rows[at]);
        loss += weight * Math.log1p(Math.exp(-margin));
        const pull = (-sign * weight) / (1 + Math.exp(margin));
        rows[at].forEach((value, i) => (gradient[i] += pull * value));
      });
      return { loss, gradient };
    },
    new Float64Array(parts.length + 1),
    MAX_STEPS,
  );
  const weights = [...fitted.subarray(0, -1)];
  const worst = weights.indexOf(Math.min(...weights));
  if (weights[worst] >= 0) return weights.map((weight) => Number(weight.toFixed(3)));
  return fitWeights(parts.toSpliced(worst, 1), sets).toSpliced(worst, 0, 0);
}

export function combined(parts: Scorer[], weights: number[]): Scorer {
  return (query, entry) => sum(parts, (part, i) => weights[i] && weights[i] * part(query, entry));
}
