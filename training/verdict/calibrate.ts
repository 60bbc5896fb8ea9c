// Thresholds and false-alarm rates, from the ordinary programs of the publishers that are not kept back.
import type { Calibration } from '../../src/checks/models/calibration.ts';
import { group as groupBy } from 'd3-array';
import type { Basis, FalseAlarms, Thresholds } from '../../src/checks/models/calibration.ts';
import type { ProgramKind } from '../../src/formats/pe/kind.ts';
import { thresholdFor, weightedShare } from '../../src/lab/statistics/roc.ts';
import { alarmOf, type Alarm } from '../../src/verdict/scores.ts';
import { HELLO_WORLDS_PUBLISHER } from '../corpus/hello-worlds.ts';
import { KINDS } from '../detector/calibration.ts';
import { weightedByGroup } from '../detector/weights.ts';
import type { Case, CorpusCase } from './cases.ts';

/** The scores at which others measured the model's recall: 96.7% and 88.5%. */
const PUBLISHED = { lenient: 0.634, strict: 0.956 };
/** No corpus shows how often the next publisher scores high, so no threshold sinks below these. */
const FLOORS = { suspicious: 0.8, malwareLike: 0.999 };
const DOUBT = 0.9;
/** The share of ordinary programs that may reach a threshold on this model's word alone. */
const LIMITS = { suspicious: 0.01, malwareLike: 0.001, signed: 0.005 };
const DIGITS = 5;

export type Build = 'full' | 'header-only';

export function alarmIn(build: Build, one: Case, thresholds: Thresholds): Alarm | null {
  if (one.trivial) return null;
  return alarmOf(build === 'full' ? one : { ...one, wholeFile: null }, thresholds);
}

/** Hello-worlds have a measure of their own. */
export const isOrdinaryProgram = ({ judged, group }: CorpusCase): boolean =>
  judged && group !== HELLO_WORLDS_PUBLISHER;

const roundedUp = (value: number): number => Math.ceil(value * 10 ** DIGITS) / 10 ** DIGITS;

function byKind<Value>(
  cases: Case[],
  measure: (some: Case[]) => Value,
): Record<ProgramKind, Value> {
  const kinds = groupBy(cases, ({ kind }) => kind);
  const entries = KINDS.map((kind) => [kind, measure(kinds.get(kind) ?? [])]);
  return Object.fromEntries(entries);
}

function fitThresholds(cases: Case[]): Thresholds {
  const keepingTo = (limit: number, some: Case[]): number => {
    const scored = some.map((one) => ({ ...one, score: one.trivial ? 0 : one.wholeFile }));
    return roundedUp(thresholdFor(weightedByGroup(scored), limit));
  };
  const signed = cases.filter(({ trusted }) => trusted);
  const unsigned = cases.filter(({ trusted }) => !trusted);
  return {
    suspicious: byKind(unsigned, (some) =>
      Math.min(PUBLISHED.strict, Math.max(FLOORS.suspicious, keepingTo(LIMITS.suspicious, some))),
    ),
    malwareLike: Math.max(FLOORS.malwareLike, keepingTo(LIMITS.malwareLike, unsigned)),
    agreed: { suspicious: PUBLISHED.lenient, malwareLike: PUBLISHED.strict },
    signed: Math.max(PUBLISHED.strict, keepingTo(LIMITS.signed, signed)),
    doubt: DOUBT,
  };
}

/** Two models that agree look at least as bad as one alone. */
function tailOf(basis: Basis, cases: Case[], thresholds: Thresholds): number[][] {
  const scored = weightedByGroup(cases).map((one) => {
    const alarm = alarmIn(basis === 'header' ? 'header-only' : 'full', one, thresholds);
    const counts = alarm && (basis !== 'both' || alarm.basis === 'both');
    return { weight: one.weight, score: counts ? roundedUp(alarm.score) : 0 };
  });
  // A publisher's files are alike, so no rate finer than one publisher can be measured.
  const finest = 1 / new Set(cases.map(({ group }) => group)).size;
  const rateFrom = (from: number): number =>
    Math.max(
      finest,
      weightedShare(scored, ({ score }) => score >= from),
    );
  return [...new Set(scored.map(({ score }) => score).filter(Boolean))]
    .sort((a, b) => b - a)
    .map((from) => [from, roundedUp(rateFrom(from))]);
}

function falseAlarmsOf(some: Case[], thresholds: Thresholds): FalseAlarms {
  const levels = weightedByGroup(some).map((one) => ({
    weight: one.weight,
    score: one.wholeFile,
    level: alarmIn('full', one, thresholds)?.level,
  }));
  return {
    files: some.length,
    publishers: new Set(some.map(({ group }) => group)).size,
    suspicious: roundedUp(weightedShare(levels, ({ level }) => level !== undefined)),
    malwareLike: roundedUp(weightedShare(levels, ({ level }) => level === 'malware-like')),
  };
}

export function calibrate(corpus: CorpusCase[]): Calibration {
  const ordinary = corpus.filter(isOrdinaryProgram);
  const seen = ordinary.filter(({ unseen }) => !unseen);
  const thresholds = fitThresholds(seen);
  const tails = (basis: Basis): Record<ProgramKind, number[][]> =>
    byKind(seen, (some) => tailOf(basis, some, thresholds));
  // The rates that a report quotes decide nothing, so the unseen publishers count in them too.
  const measure = (some: Case[]): FalseAlarms => falseAlarmsOf(some, thresholds);
  const falseAlarms = {
    ...byKind(
      ordinary.filter(({ trusted }) => !trusted),
      measure,
    ),
    trusted: measure(ordinary.filter(({ trusted }) => trusted)),
  };
  return {
    thresholds,
    tails: { header: tails('header'), 'whole-file': tails('whole-file'), both: tails('both') },
    falseAlarms,
  };
}
