// Leaves out the methods whose networks would run for nothing.
import { sum } from 'd3-array';
import { leadingHead } from './activation-map.ts';
import type { StoredFamilyModel } from './stored.ts';

/** Training leaves a useless method a vote just above 0. Below this share of all votes, it has none. */
const NEGLIGIBLE_SHARE = 1e-5;

/**
 * The model as it answers, in two forms that give the very same answer: `whole` still has the
 * methods that need a network and have no vote, and `lean` lacks them.
 */
export function votingForms(model: StoredFamilyModel): Record<'whole' | 'lean', StoredFamilyModel> {
  const { methods, stages, votes } = model.recipe;
  const least = NEGLIGIBLE_SHARE * sum(votes);
  const shownView = leadingHead(model).view;
  // The first method also gives the familiarity.
  const isNeeded = methods.map(
    ({ view }, i) => i === 0 || !view || view === shownView || votes[i] >= least,
  );
  const needed = <T>(items: T[]): T[] => items.filter((_, i) => isNeeded[i]);
  const recipe = { ...model.recipe, votes: votes.map((vote, i) => (isNeeded[i] ? vote : 0)) };
  return {
    whole: { ...model, recipe },
    lean: {
      ...model,
      learned: needed(model.learned),
      recipe: { ...recipe, methods: needed(methods), stages: needed(stages), votes: needed(votes) },
    },
  };
}
