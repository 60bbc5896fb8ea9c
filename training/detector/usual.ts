import { group as groupBy } from 'd3-array';
import { peerGroupOf, type Usual, type UsualTraits } from '../../src/models/detector/reasons.ts';
import { TRAITS, type Trait } from '../../src/models/detector/traits.ts';
import { totalWeight } from '../../src/lab/statistics/roc.ts';
import { ordinaryFiles } from './calibration.ts';
import type { Sample } from './samples.ts';

interface Seen {
  value: number;
  weight: number;
}

const MOST = 0.5;

/** The median. Its text gives the middle half too. */
function usualAmount(trait: Trait, seen: Seen[]): Usual {
  const sorted = seen.toSorted((a, b) => a.value - b.value);
  const [low, value, high] = [0.25, 0.5, 0.75].map((share) => {
    let left = share * totalWeight(sorted);
    return (sorted.find(({ weight }) => (left -= weight) <= 0) as Seen).value;
  });
  const [from, median, to] = [low, value, high].map(trait.show);
  return { value, text: from === to ? median : `${median}, often ${from} to ${to}` };
}

/** The commonest value. Its text says so where most files have another. */
function usualChoice(trait: Trait, seen: Seen[]): Usual {
  const [{ value, share }] = [...groupBy(seen, ({ value }) => String(value)).values()]
    .map((same) => ({ value: same[0].value, share: totalWeight(same) / totalWeight(seen) }))
    .sort((a, b) => b.share - a.share);
  return { value, text: (share < MOST ? 'varies, most often ' : '') + trait.show(value) };
}

/** What is usual among the ordinary files of each kind and word size. */
export function usualTraits(samples: Sample[]): UsualTraits {
  const usual: UsualTraits = {};
  for (const [name, members] of groupBy(samples, ({ header }) => peerGroupOf(header))) {
    const peers = ordinaryFiles(members);
    const entries = TRAITS.map((trait) => {
      const seen = peers.map(({ header, weight }) => ({ value: trait.read(header), weight }));
      return [trait.label, (trait.type === 'amount' ? usualAmount : usualChoice)(trait, seen)];
    });
    usual[name] = Object.fromEntries(entries);
  }
  return usual;
}
