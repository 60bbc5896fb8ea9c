// What a texture run found, in one sentence and one chart beside the paper's figures.
import { greatest, groups, max } from 'd3-array';
import { PAPERS } from '../../common/papers.ts';
import { comparisonRow } from '../plots/plot.ts';
import { TEXTURE_PAPER } from '../published.ts';
import type { Finding } from '../result.ts';
import type { Estimate } from '../statistics/intervals.ts';
import { percentText } from '../wording.ts';

export interface TextureScore {
  features: string;
  classifier: string;
  accuracy: Estimate;
}

export const methodOf = ({ features, classifier }: Omit<TextureScore, 'accuracy'>): string =>
  `${features} + ${classifier}`;

/** Compares the two kinds of features, each with the classifier that suits it best. */
export function textureFinding(scores: TextureScore[], protocol: string): Finding {
  const [first, second] = groups(scores, ({ features }) => features)
    .map(([, ofOneKind]) => greatest(ofOneKind, ({ accuracy }) => accuracy.value)!)
    .sort((a, b) => b.accuracy.value - a.accuracy.value);
  const lead =
    first.accuracy.low > second.accuracy.high
      ? `${first.features}'s features clearly beat ${second.features}'s`
      : `Neither ${first.features}'s features nor ${second.features}'s are clearly better`;
  const [ours, theirs] = [
    [first, second].map(({ accuracy }) => percentText(accuracy.value)),
    [first, second].map(({ features }) => `${max(Object.values(TEXTURE_PAPER[features]))}%`),
  ].map((figures) => figures.join(' and '));
  return {
    sentence: `${lead}. Their best accuracies were ${ours}. The paper reports ${theirs} on Malimg.`,
    chart: {
      type: 'comparison',
      title: `Accuracy beside the paper, ${protocol}`,
      paperLabel: 'The paper, on Malimg',
      rows: scores.map((score) =>
        comparisonRow(methodOf(score), score.accuracy, [
          TEXTURE_PAPER[score.features][score.classifier],
        ]),
      ),
    },
    paper: PAPERS.texture,
  };
}
