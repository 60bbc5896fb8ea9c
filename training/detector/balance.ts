// Weights the training samples by source, group and kind of program.
import { group as groupBy } from 'd3-array';
import type { ProgramKind } from '../../src/formats/pe/kind.ts';
import { totalWeight } from '../../src/lab/statistics/roc.ts';
import { isRecentMalware, type Pool, type Sample } from './samples.ts';
import { scaledTo, type Weighted } from './weights.ts';

/** Each class sums to 1. Recent malware is a twentieth of the malware rows, and what people meet. */
const POOL_SHARES: Record<Pool, number> = {
  corpus: 0.5,
  'old-ordinary': 0.5,
  bazaar: 0.55,
  ransomware: 0.35,
  'old-malware': 0.1,
};

/** Among ordinary files, GUI programs are the scarcest and the hardest, and DLLs the reverse. */
const KIND_EMPHASIS: Record<ProgramKind, number> = {
  'gui-exe': 1.5,
  'console-exe': 1,
  dotnet: 1,
  dll: 0.7,
};

/** A recent build seen n times counts n to this power: it is more common, but says nothing new. */
const REPEATS_POWER = 0.3;

export interface Balanced {
  samples: Weighted<Sample>[];
  /** The log-odds of malware that balancing took from each kind. */
  offsets: Record<ProgramKind, number>;
}

const split = <Item extends Sample>(items: Item[], key: 'pool' | 'kind' | 'group'): Item[][] => [
  ...groupBy(items, (item) => item[key]).values(),
];

/** One pool's rows of one kind. Ordinary kinds count by the root of their number of groups. */
function weighCell(cell: Sample[]): Weighted<Sample>[] {
  const [{ malware, kind }] = cell;
  const power = isRecentMalware(cell[0]) ? REPEATS_POWER : 0;
  const groups = split(cell, 'group');
  const factor = malware ? 1 : KIND_EMPHASIS[kind] / Math.sqrt(groups.length);
  return groups.flatMap((members) =>
    members.map((sample) => ({ ...sample, weight: factor * members.length ** (power - 1) })),
  );
}

/**
 * Training weights by group, pool and kind. Each kind's odds of malware are taken halfway to even,
 * so that "it has windows" stops being a shortcut and a kind's few malware rows are not overfitted.
 */
export function balance(samples: Sample[]): Balanced {
  const pooled = split(samples, 'pool').flatMap((pool) =>
    scaledTo(POOL_SHARES[pool[0].pool], split(pool, 'kind').flatMap(weighCell)),
  );
  const offsets = {} as Balanced['offsets'];
  for (const members of split(pooled, 'kind')) {
    const weightOf = (label: boolean): number =>
      totalWeight(members.filter(({ malware }) => malware === label));
    offsets[members[0].kind] = Math.log(weightOf(true) / weightOf(false)) / 2;
  }
  const evened = pooled.map((sample) => ({
    ...sample,
    weight: sample.weight * Math.exp(((sample.malware ? -1 : 1) * offsets[sample.kind]) / 2),
  }));
  return { samples: evened, offsets };
}
