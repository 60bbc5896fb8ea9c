// What is usual among ordinary files, for the detector's reasons.
import { group as groupBy } from 'd3-array';
import { peerGroupOf, type Usual, type UsualTraits } from '../../src/models/detector/reasons.ts';
import { TRAITS } from '../../src/models/detector/traits.ts';
import { totalWeight } from '../../src/lab/statistics/roc.ts';
import { ordinaryFiles } from './calibration.ts';
import type { Sample } from './samples.ts';

interface Seen {
  value: number;
  weight: number;
}

/** An amount is unusual in this share of ordinary files at each end. */
const TAIL = 0.1;
/** A choice is usual if this share of ordinary files make it. */
const COMMON = 0.1;

function usualAmount(seen: Seen[]): Usual {
  const sorted = seen.toSorted((a, b) => a.value - b.value);
  const [low, value, high] = [TAIL, 0.5, 1 - TAIL].map((share) => {
    let left = share * totalWeight(sorted);
    return (sorted.find(({ weight }) => (left -= weight) <= 0) as Seen).value;
  });
  return { value, common: [low, high] };
}

function usualChoice(seen: Seen[]): Usual {
  const common = [...groupBy(seen, ({ value }) => value)]
    .map(([value, same]) => ({ value, share: totalWeight(same) / totalWeight(seen) }))
    .sort((a, b) => b.share - a.share)
    .filter(({ share }, rank) => rank === 0 || share >= COMMON)
    .map(({ value }) => value);
  return { value: common[0], common };
}

/** What is usual among the ordinary files of each kind and word size. */
export function usualTraits(samples: Sample[]): UsualTraits {
  const usual: UsualTraits = {};
  for (const [name, members] of groupBy(samples, ({ header }) => peerGroupOf(header))) {
    const peers = ordinaryFiles(members);
    const entries = TRAITS.map((trait) => {
      const seen = peers.map(({ header, weight }) => ({ value: trait.read(header), weight }));
      return [trait.key, (trait.type === 'amount' ? usualAmount : usualChoice)(seen)];
    });
    usual[name] = Object.fromEntries(entries);
  }
  return usual;
}
