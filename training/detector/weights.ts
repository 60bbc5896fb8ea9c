// Sample weights, for training and for measuring.
import { bisectRight, group as groupBy } from 'd3-array';
import type { Random } from '../../src/ml/random.ts';
import { totalWeight } from '../../src/lab/statistics/roc.ts';

export type Weighted<Item> = Item & { weight: number };

/** Gives each group a total weight of 1, so that one package's 700 DLLs count no more than another's one. */
export function weightedByGroup<Item extends { group: string }>(samples: Item[]): Weighted<Item>[] {
  return [...groupBy(samples, ({ group }) => group).values()].flatMap((members) =>
    members.map((sample) => ({ ...sample, weight: 1 / members.length })),
  );
}

export function weightedByRow<Item>(items: Item[]): Weighted<Item>[] {
  return items.map((item) => ({ ...item, weight: 1 }));
}

export function scaledTo<Item extends { weight: number }>(total: number, items: Item[]): Item[] {
  const factor = total / totalWeight(items);
  return items.map((item) => ({ ...item, weight: item.weight * factor }));
}

/** Draws items at random, each as often as its weight says. */
export function weightedDraws<Item extends { weight: number }>(
  items: Item[],
  random: Random,
): () => Item {
  let total = 0;
  const ends = items.map(({ weight }) => (total += weight));
  return () => items[bisectRight(ends, random() * total, 0, ends.length - 1)];
}
