// Puts the family model's answer into a report's form and words.
import { sum } from 'd3-array';
import type { Family } from '../../checks/models/answers.ts';
import { NETWORKS, type Stage } from '../../ml/networks/network.ts';
import { FAMILY_REASONS } from '../../verdict/wording/families.ts';
import { classActivationMap, leadingHead } from './activation-map.ts';
import { isNameable } from './classes.ts';
import { decideFamily } from './combine.ts';
import type { StoredFamilyModel } from './stored.ts';

const TOP_CLASSES = 3;
const DECIMALS = 4;

type Evidence = NonNullable<Family['evidence']>;

function rounded(value: number): number {
  return Number(value.toFixed(DECIMALS));
}

function topOf(
  name: string,
  weight: number,
  probabilities: number[],
  classes: string[],
): Evidence['methods'][number] {
  const ranked = classes
    .map((label, i) => ({ label, score: probabilities[i] }))
    .sort((a, b) => b.score - a.score);
  const top = ranked.slice(0, TOP_CLASSES);
  return {
    name,
    weight: rounded(weight),
    top: top.map(({ label, score }) => ({ label, score: rounded(score) })),
  };
}

function activationMapOf(
  model: StoredFamilyModel,
  label: string,
  stage: Stage,
): Evidence['activationMap'] {
  const { view, weights } = leadingHead(model);
  return {
    picture: view.picture,
    network: NETWORKS[view.network].title,
    label,
    side: stage.side,
    values: classActivationMap(weights, model.recipe.classes.indexOf(label), stage).map(rounded),
  };
}

/** The answer as a report gives it. `stage` is the one that the leading head pools. */
export function describeFamily(
  model: StoredFamilyModel,
  { scores, stage, isPe }: { scores: number[][]; stage: Stage; isPe: boolean },
): Family {
  const { classes, methods, votes } = model.recipe;
  const allVotes = sum(votes) || 1;
  const { best, probabilities, ...answer } = decideFamily(scores, model.recipe);
  const outcome = isPe ? answer.outcome : 'not-pe';
  return {
    status: outcome === 'named' ? 'named' : 'abstained',
    name: outcome === 'named' ? best : null,
    reason: FAMILY_REASONS[outcome](`${best} ${model.noun}`),
    evidence: {
      best,
      methods: [
        topOf('Combined', 1, probabilities, classes),
        ...methods.map(({ title, probabilitiesOf }, i) =>
          topOf(title, votes[i] / allVotes, probabilitiesOf(scores[i]), classes),
        ),
      ],
      activationMap: activationMapOf(model, best, stage),
      known: { families: classes.filter(isNameable), period: model.period },
    },
  };
}
