// Thresholds and false-alarm rates, from the ordinary programs of the publishers that are not kept back.
import { group as groupBy } from 'd3-array';
import type {
  Basis,
  Calibration,
  FalseAlarms,
  Thresholds,
} from '../../src/checks/models/calibration.ts';
import type { ProgramKind } from '../../src/formats/pe/kind.ts';
import { thresholdFor, weightedShare } from '../../src/lab/statistics/roc.ts';
import { isFlagged } from '../../src/report/tally.ts';
import { alarmOf } from '../../src/verdict/scores.ts';
import { HELLO_WORLDS_PUBLISHER } from '../corpus/hello-worlds.ts';
import { KINDS } from '../detector/calibration.ts';
import { weightedByGroup } from '../detector/weights.ts';
import type { Case, CorpusCase } from './cases.ts';
import type { Outcomes } from './outcomes.ts';

/** The scores at which others measured the model's recall: 96.7% and 88.5%. */
const PUBLISHED = { lenient: 0.634, strict: 0.956 };
/** No corpus shows how often the next publisher scores high, so this threshold sinks no lower. */
const LEAST_MALWARE_LIKE = 0.999;
const DOUBT = 0.9;
/** The share of ordinary programs that may reach a threshold by the whole-file model's score alone. */
const LIMITS = { suspicious: 0.01, malwareLike: 0.001, signed: 0.005 };
/** Another version of the same toolchain scores a little differently. */
const HELLO_MARGIN = 0.002;
const DIGITS = 5;

/** Hello-worlds help to set the thresholds, but are too alike to count in a rate. */
export const isOrdinaryProgram = ({ group }: CorpusCase): boolean =>
  group !== HELLO_WORLDS_PUBLISHER;

const countGroups = (cases: Case[]): number => new Set(cases.map(({ group }) => group)).size;

const roundedUp = (value: number): number => Math.ceil(value * 10 ** DIGITS) / 10 ** DIGITS;

function byKind<Value>(
  cases: Case[],
  measure: (some: Case[]) => Value,
): Record<ProgramKind, Value> {
  const kinds = groupBy(cases, ({ scores }) => scores.kind);
  const entries = KINDS.map((kind) => [kind, measure(kinds.get(kind) ?? [])]);
  return Object.fromEntries(entries);
}

function fitThresholds(cases: Case[]): Thresholds {
  const keepingTo = (limit: number, some: Case[]): number => {
    const scored = some.map((one) => ({ ...one, score: one.scores.wholeFile }));
    return Math.max(DOUBT, roundedUp(thresholdFor(weightedByGroup(scored), limit)));
  };
  // The score of a stub or a packer is not that of its toolchain's programs.
  const scored = cases.filter(({ scores }) => !scores.isStub && !scores.isUnpacked);
  const signed = scored.filter(({ scores }) => scores.trusted);
  const unsigned = scored.filter(({ scores }) => !scores.trusted);
  const exes = unsigned.filter(({ scores }) => scores.kind !== 'dll');
  const other = keepingTo(LIMITS.suspicious, exes);
  // Fewer than a hundred publishers cannot show that a share is under 1%, so they can only raise it.
  const toolchains = [...groupBy(exes, ({ scores }) => scores.toolchain ?? '')].flatMap(
    ([name, some]) => {
      // A hello-world holds nothing but its toolchain's own code.
      const hellos = some.filter(({ group }) => group === HELLO_WORLDS_PUBLISHER);
      const aboveHellos = hellos.map(({ scores }) => roundedUp(scores.wholeFile + HELLO_MARGIN));
      const own = Math.max(keepingTo(LIMITS.suspicious, some), ...aboveHellos);
      return name && (own > other || countGroups(some) >= 1 / LIMITS.suspicious)
        ? [[name, own]]
        : [];
    },
  );
  return {
    alone: {
      dll: keepingTo(
        LIMITS.suspicious,
        unsigned.filter(({ scores }) => scores.kind === 'dll'),
      ),
      other,
      toolchains: Object.fromEntries(toolchains.sort()),
    },
    malwareLike: Math.max(LEAST_MALWARE_LIKE, keepingTo(LIMITS.malwareLike, unsigned)),
    agreed: PUBLISHED.strict,
    signed: Math.max(PUBLISHED.strict, keepingTo(LIMITS.signed, signed)),
    doubt: DOUBT,
    low: PUBLISHED.lenient,
  };
}

/** Two models that agree look at least as bad as one alone. */
function tailOf(basis: Basis, cases: Case[], thresholds: Thresholds): number[][] {
  const scored = weightedByGroup(cases).map((one) => {
    const alarm = alarmOf(
      basis === 'header' ? { ...one.scores, wholeFile: null } : one.scores,
      thresholds,
    );
    const counts = alarm && (basis !== 'both' || alarm.basis === 'both');
    return { weight: one.weight, score: counts ? roundedUp(alarm.score) : 0 };
  });
  // A publisher's files are alike, so no rate finer than one publisher can be measured.
  const finest = 1 / countGroups(cases);
  const rateFrom = (from: number): number =>
    Math.max(
      finest,
      weightedShare(scored, ({ score }) => score >= from),
    );
  return [...new Set(scored.map(({ score }) => score).filter(Boolean))]
    .sort((a, b) => b - a)
    .map((from) => [from, roundedUp(rateFrom(from))]);
}

export function calibrate(corpus: CorpusCase[]): Pick<Calibration, 'thresholds' | 'tails'> {
  const seen = corpus.filter(({ unseen }) => !unseen);
  const thresholds = fitThresholds(seen);
  const tails = (basis: Basis): Record<ProgramKind, number[][]> =>
    byKind(seen, (some) => tailOf(basis, some, thresholds));
  return {
    thresholds,
    tails: { header: tails('header'), 'whole-file': tails('whole-file'), both: tails('both') },
  };
}

/** The rates that a report quotes decide nothing, so the unseen publishers count in them too. */
export function falseAlarmsOf(
  corpus: CorpusCase[],
  outcomes: Outcomes,
): Calibration['falseAlarms'] {
  const measure = (some: Case[]): FalseAlarms => {
    const levels = weightedByGroup(
      some.map((one) => ({ group: one.group, score: 0, level: outcomes.get(one)!.full.level })),
    );
    return {
      files: some.length,
      publishers: countGroups(some),
      suspicious: roundedUp(weightedShare(levels, ({ level }) => isFlagged(level))),
      malwareLike: roundedUp(weightedShare(levels, ({ level }) => level === 'malware-like')),
    };
  };
  const ordinary = corpus.filter(isOrdinaryProgram);
  return {
    ...byKind(
      ordinary.filter(({ scores }) => !scores.trusted),
      measure,
    ),
    trusted: measure(ordinary.filter(({ scores }) => scores.trusted)),
  };
}
