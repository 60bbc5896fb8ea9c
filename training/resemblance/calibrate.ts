// Sets the product's weights and thresholds on the tuning half, and tries them on the test half.
import { mean, range, shuffler } from 'd3-array';
import { formatCount, formatPercent } from '../../src/common/format.ts';
import { MEASURES } from '../../src/features/fingerprint.ts';
import {
  barFor,
  likeness,
  scoreOf,
  type Bar,
  type Calibration,
} from '../../src/features/resemblance.ts';
import { markdownTable } from '../../src/lab/markdown-table.ts';
import { wilsonInterval } from '../../src/lab/statistics/intervals.ts';
import { seededRandom } from '../../src/ml/random.ts';
import type { Observed } from './observe.ts';
import { meanByKin, pairsBySet, pairsOf, thresholdAt, type Pair } from './pairs.ts';
import { byMeasure, fitWeights } from './scorers.ts';
import { shown } from './tables.ts';

/** Only three pairs of the tuning half pass the second, so no stricter one can be measured. */
const FALSE_RATES = [1e-4, 1e-5];
const LIBRARY_SIZES = [1, 10, 50, 200, 500];
const LIBRARIES_DRAWN = 200;

export function calibrate(tuning: Observed[]): Calibration {
  const fitted = fitWeights(MEASURES.map(byMeasure), pairsBySet(tuning));
  const weights = Object.fromEntries(MEASURES.map((measure, i) => [measure, fitted[i]]));
  const barOver = (ofGo: boolean): ((falseRate: number) => number) => {
    const { strangers } = pairsOf(
      tuning.filter((file) => ofGo === (file.fingerprint.format === 'go')),
    );
    const scores = strangers.map(([a, b]) => scoreOf(a.fingerprint, b.fingerprint, weights));
    return (falseRate) => Math.ceil(1000 * thresholdAt(scores, falseRate)) / 1000;
  };
  const scoreAt = barOver(false);
  const bars = FALSE_RATES.map((falseRate) => ({ falseRate, score: scoreAt(falseRate) }));
  return { weights, bars, goScore: barOver(true)(0) };
}

/** What a user meets: relatives found, and files that match some stranger in a library of each size. */
export function tryLibraries(test: Observed[], calibration: Calibration): string {
  const passes = ([a, b]: Pair, bar: Bar): boolean =>
    likeness(a.fingerprint, b.fingerprint, bar, calibration) !== null;
  const alike = pairsOf(test).strangers.filter((pair) => passes(pair, calibration.bars[0]));
  const shuffle = shuffler(seededRandom(1));
  const rows = LIBRARY_SIZES.map((size) => {
    const bar = barFor(size, calibration);
    const passing = alike.filter((pair) => passes(pair, bar));
    const shares = range(LIBRARIES_DRAWN).map(() => {
      const library = new Set(shuffle([...test]).slice(0, size));
      const misled = passing.flatMap(([a, b]) =>
        library.has(a) === library.has(b) ? [] : [library.has(a) ? b : a],
      );
      return new Set(misled).size / (test.length - size);
    });
    const recalls = pairsBySet(test).map(({ relatives }) =>
      shown(meanByKin(relatives, (pair) => Number(passes(pair, bar)))),
    );
    const { value, high } = wilsonInterval(mean(shares)!, test.length - size);
    return [
      formatCount(size),
      ...recalls,
      `${(100 * value).toFixed(2)}% (up to ${formatPercent(high)})`,
    ];
  });
  return markdownTable([
    ['Remembered files', 'Family recall', 'Program recall', 'Files with a false match'],
    ...rows,
  ]);
}
