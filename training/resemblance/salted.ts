// Gives each sample a stranger to take its salt from.
import { groups } from 'd3-array';
import type { ByteSource } from '../../src/bytes/byte-source.ts';
import { drawSalt, saltedSource } from '../../src/lab/experiments/salting.ts';
import { seededRandom } from '../../src/ml/random.ts';
import type { Sample } from './samples.ts';

export const SALT_PERCENTS = [10, 20, 30, 40];

const SALTED_PER_KIN = { families: 4, programs: 1, loners: 0 };

/** Every level of salt costs a run of each network, so only a few of each kin are salted. */
export function chooseForSalting(samples: Sample[]): Sample[] {
  return groups(samples, ({ kin }) => kin).flatMap(([, own]) =>
    own.slice(0, SALTED_PER_KIN[own[0].set]),
  );
}

export type Opener = (sample: Sample, percent: number) => Promise<ByteSource>;

/** Donors come from the other half, so that no file is ever compared with its own donor. */
export function saltingOpener(samples: Sample[], seed: number): Opener {
  const random = seededRandom(seed);
  const draws = new Map(
    samples.map((sample) => {
      const others = samples.filter(({ set, half }) => set === sample.set && half !== sample.half);
      const donor = others[Math.floor(random() * others.length)];
      return [sample, { donor, from: random(), to: random() }];
    }),
  );
  return async (sample, percent) => {
    const source = await sample.open();
    if (percent === 0) return source;
    const { donor, ...places } = draws.get(sample)!;
    const salting = { ...places, share: percent / 100 };
    return saltedSource(source, await drawSalt(source.size, await donor.open(), salting));
  };
}
