// Checks a classifier's stored weights before anything is scored with them.
import { LEAST_SPREAD, type Axis, type Classifier } from '../../ml/classifiers/classifier.ts';
import type { Weights } from '../../ml/store.ts';

/** With `LEAST_SPREAD`, keeps every score finite. */
const MAX_MAGNITUDE = 2 ** 32;
/** Bounds the time that scoring one file takes. */
const MAX_LENGTHS: Partial<Record<Axis, number>> = {
  examples: 20_000,
  units: 2048,
  members: 2 ** 22,
};
/** Lower bounds for the weights that are used as divisors or as counts. */
const LEAST_VALUES: Partial<Record<string, number>> = { spread: LEAST_SPREAD, sizes: 0 };

/** Why the classifier could not score with these weights, if it could not. */
export function weightsFault(
  { shapes }: Classifier,
  weights: Partial<Weights>,
  known: Partial<Record<Axis, number>>,
): string | null {
  const lengths = { ...known };
  const fits = (axis: Axis, length: number): boolean =>
    length === (lengths[axis] ??= length) && length > 0 && length <= (MAX_LENGTHS[axis] ?? length);
  for (const [name, axes] of Object.entries(shapes)) {
    if (!weights[name]) return `${name} is missing`;
    const { shape, values } = weights[name];
    if (shape.length !== axes.length || !axes.every((axis, i) => fits(axis, shape[i]))) {
      return `${name} has the wrong shape`;
    }
    const least = LEAST_VALUES[name] ?? -MAX_MAGNITUDE;
    for (let i = 0; i < values.length; i++) {
      if (!(values[i] >= least && values[i] <= MAX_MAGNITUDE))
        return `${name} holds a value out of range`;
    }
  }
  return null;
}
