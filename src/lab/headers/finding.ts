// What a header run found, in one sentence and one chart beside the paper's figures.
import { extent, greatest, max, sum } from 'd3-array';
import { PAPERS } from '../../common/papers.ts';
import { accuracyOf, poolConfusions } from '../metrics/confusion.ts';
import { summarize } from '../metrics/repeats.ts';
import { comparisonRow } from '../plots/plot.ts';
import { HEADER_PAPER } from '../published.ts';
import type { Finding } from '../result.ts';
import { wilsonInterval, type Estimate } from '../statistics/intervals.ts';
import { estimateText, percentText } from '../wording.ts';
import type { Trial } from './results.ts';
import { METHODS } from './settings.ts';

/** A t interval over repeats. One repeat gets Wilson's, in which a row's copies count once. */
function accuracyOver(repeats: Trial[]): Estimate {
  const { mean, margin } = summarize(repeats.map(({ confusion }) => accuracyOf(confusion)));
  if (!margin) return wilsonInterval(mean, repeats[0].distinctTested);
  return { value: mean, low: Math.max(0, mean - margin), high: Math.min(1, mean + margin) };
}

/** `byMethod` holds each method's repeats. */
export function headerFinding(byMethod: Trial[][]): Finding {
  const outcomes = byMethod.map((repeats) => {
    const { method } = repeats[0];
    return { name: METHODS[method], accuracy: accuracyOver(repeats), paper: HEADER_PAPER[method] };
  });
  const best = greatest(outcomes, ({ accuracy }) => accuracy.value)!;
  const tested = poolConfusions(byMethod[0].map(({ confusion }) => confusion)).map((row) =>
    sum(row),
  );
  const baseline = max(tested)! / sum(tested);
  const [least, most] = extent(best.paper ?? Object.values(HEADER_PAPER).flat());
  const subject =
    outcomes.length > 1
      ? `${best.name} scored highest of ${outcomes.length} methods and`
      : best.name;
  const relation =
    best.accuracy.low > baseline ? 'compared with' : 'which is not clearly better than the';
  return {
    sentence:
      `${subject} got ${estimateText(best.accuracy)} of the test rows right, ${relation} ` +
      `${percentText(baseline)} for always guessing the larger class. The paper reports ` +
      `${least}% to ${most}% for ${best.paper ? 'this method' : 'its other methods'}.`,
    chart: {
      type: 'comparison',
      title: 'Accuracy beside the paper',
      paperLabel: 'The paper, on each of its three tables',
      rows: outcomes.map(({ name, accuracy, paper }) => comparisonRow(name, accuracy, paper)),
    },
    paper: PAPERS.header,
  };
}
