// Compares the measures on the files that the networks saw, clean and salted, in Markdown tables.
import { MEASURES } from '../../src/features/fingerprint.ts';
import { scoreOf, type Calibration } from '../../src/features/resemblance.ts';
import { markdownTable } from '../../src/lab/markdown-table.ts';
import type { Estimate } from '../../src/lab/statistics/intervals.ts';
import { NETWORK_IDS, NETWORKS } from '../../src/ml/networks/network.ts';
import type { Observed } from './observe.ts';
import { matcherAt, meanByKin, pairsBySet, recallAt, type Pairs, type Scorer } from './pairs.ts';
import {
  byMeasure,
  byNetwork,
  byTexture,
  combined,
  FALSE_RATE,
  fitWeights,
  meanRecall,
} from './scorers.ts';

export type Scorers = Record<string, Scorer>;

const MEASURE_NAMES = {
  tlsh: 'TLSH',
  ssdeep: 'ssdeep',
  imphash: 'imphash',
  imports: 'Shared imports',
  traits: 'Build traits',
};
const SHIPPED = 'Those five combined (in use)';

const points = (share: number): number => Math.round(100 * share);
export const shown = ({ value, low, high }: Estimate): string =>
  `${points(value)} (${points(low)} to ${points(high)})`;

export function cheapScorers({ weights }: Calibration): Scorers {
  return {
    ...Object.fromEntries(MEASURES.map((name) => [MEASURE_NAMES[name], byMeasure(name)])),
    [SHIPPED]: (query, entry) => scoreOf(query.fingerprint, entry.fingerprint, weights),
  };
}

/** Also prints how each does on the tuning half, which is what a network must win on to be used. */
export function allScorers(tuning: Observed[], calibration: Calibration): Scorers {
  const sets = pairsBySet(tuning);
  const cheap = cheapScorers(calibration);
  const networks = NETWORK_IDS.map(
    (id) => [NETWORKS[id].title.split(' ')[0], byNetwork(id, tuning, sets)] as const,
  );
  const added = (...parts: Scorer[]): Scorer =>
    combined([cheap[SHIPPED], ...parts], fitWeights([cheap[SHIPPED], ...parts], sets));
  const pictures = { Tamura: byTexture(tuning), ...Object.fromEntries(networks) };
  const scorers = {
    ...cheap,
    ...pictures,
    ...Object.fromEntries(
      networks.map(([name, scorer]) => [`The five and ${name}`, added(scorer)]),
    ),
    'All ten combined': added(...Object.values(pictures)),
  };
  for (const [name, scorer] of Object.entries(scorers)) {
    console.log(`Tuning half, ${name}: ${points(meanRecall(scorer, sets))}%`);
  }
  return scorers;
}

/** One row a scorer, and then the gain over TLSH, pair by pair. */
export function recallTable(scorers: Scorers, columns: [title: string, pairs: Pairs][]): string {
  const gains = columns.map(([, pairs]) => {
    const [ours, theirs] = [SHIPPED, MEASURE_NAMES.tlsh].map((name) =>
      matcherAt(scorers[name], pairs, FALSE_RATE),
    );
    return shown(meanByKin(pairs.relatives, (pair) => ours(pair) - theirs(pair)));
  });
  return markdownTable([
    ['Measure', ...columns.map(([title]) => title)],
    ...Object.entries(scorers).map(([name, scorer]) => [
      name,
      ...columns.map(([, pairs]) => shown(recallAt(scorer, pairs, FALSE_RATE))),
    ]),
    ['Points gained over TLSH by the five', ...gains],
  ]);
}
