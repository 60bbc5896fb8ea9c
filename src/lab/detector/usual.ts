import { peerGroupOf, type Usual, type UsualTraits } from '../../models/detector/reasons.ts';
import { TRAITS, type Trait } from '../../models/detector/traits.ts';
import { totalWeight } from '../statistics/roc.ts';
import { ordinaryFiles } from './calibration.ts';
import { groupBy } from './groups.ts';
import type { Sample } from './samples.ts';

interface Seen {
  value: number;
  weight: number;
}

const MOST_CHOICES = 3;
/** Choices are listed until they cover this share of ordinary files. */
const COVERED = 0.6;

/** The median, and the middle half as text. */
function usualAmount(trait: Trait, seen: Seen[]): Usual {
  const sorted = seen.toSorted((a, b) => a.value - b.value);
  const [low, value, high] = [0.25, 0.5, 0.75].map((share) => {
    let left = share * totalWeight(sorted);
    return (sorted.find(({ weight }) => (left -= weight) <= 0) as Seen).value;
  });
  return { value, text: [...new Set([trait.show(low), trait.show(high)])].join(' to ') };
}

/** The commonest value, and the few commonest as text. */
function usualChoice(trait: Trait, seen: Seen[]): Usual {
  const choices = [...groupBy(seen, ({ value }) => String(value)).values()]
    .map((same) => ({ value: same[0].value, weight: totalWeight(same) }))
    .sort((a, b) => b.weight - a.weight);
  const listed = choices
    .slice(0, MOST_CHOICES)
    .filter((_, i) => totalWeight(choices.slice(0, i)) < COVERED * totalWeight(choices));
  const names = listed.map(({ value }) => trait.show(value));
  return {
    value: listed[0].value,
    text: new Intl.ListFormat('en', { type: 'disjunction' }).format(names),
  };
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
