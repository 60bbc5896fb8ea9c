// Chooses the file that each sample's salt comes from.
import type { Random } from '../../ml/random.ts';
import type { Sample } from '../datasets/sample.ts';
import type { EmbeddingInput } from './embedding.ts';

/**
 * Gives each sample a donor from another family in its own block, and returns all samples at a
 * salting level. Donors and places are the same at every level, so that only the share differs.
 */
export function drawDonors(
  samples: Sample[],
  blocks: number[][],
  random: Random,
): (percent: number) => EmbeddingInput[] {
  const draws = new Map<number, { donor: Sample; from: number; to: number }>();
  for (const block of blocks) {
    for (const i of block) {
      const others = block.filter((other) => samples[other].label !== samples[i].label);
      const donor = samples[others[Math.floor(random() * others.length)]];
      draws.set(i, { donor, from: random(), to: random() });
    }
  }
  return (percent) =>
    samples.map((sample, i) =>
      percent === 0 ? { sample } : { sample, salting: { ...draws.get(i)!, share: percent / 100 } },
    );
}
