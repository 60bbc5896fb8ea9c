// Stratified cross-validation folds that keep groups together.
import { group as groupBy } from 'd3-array';
import { shuffle } from 'simple-statistics';
import { argmax } from '../../ml/classifiers/vectors.ts';
import type { Random } from '../../ml/random.ts';

export interface Grouped {
  label: string;
  /** Samples of one group never stand on both sides of a split. */
  group: string;
}

/** A fold for each sample. Groups stay whole, and each label is spread as evenly as that allows. */
export function groupedFolds(samples: Grouped[], foldCount: number, random: Random): number[] {
  const groups = shuffle([...groupBy(samples, ({ group }) => group).values()], random);
  const folds = Array.from({ length: foldCount }, () => new Map<string, number>());
  const foldOfGroup = new Map<string, number>();
  for (const members of groups.sort((a, b) => b.length - a.length)) {
    const crowding = folds.map((counts) =>
      members.reduce((sum, { label }) => sum + (counts.get(label) ?? 0), 0),
    );
    const fold = argmax(crowding.map((count) => -count));
    for (const { label } of members) folds[fold].set(label, (folds[fold].get(label) ?? 0) + 1);
    foldOfGroup.set(members[0].group, fold);
  }
  return samples.map(({ group }) => foldOfGroup.get(group)!);
}
