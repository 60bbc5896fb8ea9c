// 95% confidence intervals: Wilson's, and a bootstrap over groups.
import { quantile } from 'simple-statistics';
import type { Random } from '../../ml/random.ts';

/** A measured value with its 95% confidence interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

const TAIL = 0.025;
const NORMAL_97_5 = 1.959963984540054;
const RESAMPLES = 500;

/** Wilson's interval for a share of `count` independent trials. */
export function wilsonInterval(share: number, count: number): Estimate {
  const spread = NORMAL_97_5 ** 2 / count;
  const centre = (share + spread / 2) / (1 + spread);
  const half = Math.sqrt(spread * share * (1 - share) + spread ** 2 / 4) / (1 + spread);
  return { value: share, low: Math.max(0, centre - half), high: Math.min(1, centre + half) };
}

/**
 * A percentile bootstrap that redraws whole groups, since a group's members are not independent.
 * Each of `samples` is a list of groups, and is redrawn on its own.
 */
export function bootstrapByGroup<Item>(
  samples: Item[][][],
  statistic: (...samples: Item[][]) => number,
  random: Random,
): Estimate {
  const redraw = (groups: Item[][]): Item[] =>
    groups.flatMap(() => groups[Math.floor(random() * groups.length)]);
  const values = Array.from({ length: RESAMPLES }, () => statistic(...samples.map(redraw)));
  return {
    value: statistic(...samples.map((groups) => groups.flat())),
    low: quantile(values, TAIL),
    high: quantile(values, 1 - TAIL),
  };
}

/** At least as wide as Wilson's interval: a bootstrap cannot show what a few groups happen not to hold. */
export function widenedToWilson({ value, low, high }: Estimate, count: number): Estimate {
  const wilson = wilsonInterval(value, count);
  return { value, low: Math.min(low, wilson.low), high: Math.max(high, wilson.high) };
}
