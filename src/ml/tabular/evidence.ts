// Target encoding: how many training samples had a value, and how many of those were malware.
import { bisectLeft } from 'd3-array';
import type { DistinctRow } from './distinct-row.ts';
import { signedLog } from './scaling.ts';

/** Bands about 3% wide. */
const BANDS_PER_LOG = 32;
const PAGE_BYTES = 4096;

/** Values share a bin if they are equal, about as large, or at one offset in a page. */
export const BINNINGS: ((value: number) => number)[] = [
  (value) => value,
  (value) => Math.floor(signedLog(value) * BANDS_PER_LOG),
  (value) => value % PAGE_BYTES,
];

/** Two for each binning: the log-odds of malware, and how familiar the value is. */
export const EVIDENCE_CHANNELS = 2 * BINNINGS.length;

/** For each of the ascending `keys`, its samples and the malware among them. */
export interface Tally {
  keys: number[];
  samples: number[];
  malware: number[];
}

export interface Evidence {
  samples: number;
  malware: number;
  /** By column, then by binning. */
  tallies: Tally[][];
}

/** Calls `visit` with each tally that knows the values, its place among all, and the key's place. */
function eachMatch(
  { tallies }: Evidence,
  values: Float64Array,
  visit: (tally: Tally, at: number, place: number) => void,
): void {
  tallies.forEach((ofColumn, column) =>
    ofColumn.forEach((tally, binning) => {
      const key = BINNINGS[binning](values[column]);
      const at = bisectLeft(tally.keys, key);
      if (tally.keys[at] === key) visit(tally, at, column * BINNINGS.length + binning);
    }),
  );
}

/** Counts samples in (1) or out again (-1). */
function count(evidence: Evidence, samples: DistinctRow[], by: 1 | -1): void {
  for (const { values, label } of samples) {
    evidence.samples += by;
    evidence.malware += by * label;
    eachMatch(evidence, values, (tally, at) => {
      tally.samples[at] += by;
      tally.malware[at] += by * label;
    });
  }
}

export function gatherEvidence(samples: DistinctRow[]): Evidence {
  const tallies = Array.from(samples[0].values, (_, column) => {
    const distinct = [...new Set(samples.map(({ values }) => values[column]))];
    return BINNINGS.map((keyOf) => {
      const keys = [...new Set(distinct.map(keyOf))].sort((a, b) => a - b);
      return { keys, samples: keys.map(() => 0), malware: keys.map(() => 0) };
    });
  });
  const evidence = { samples: 0, malware: 0, tallies };
  count(evidence, samples, 1);
  return evidence;
}

/** `EVIDENCE_CHANNELS` numbers for each column. A value that was never seen gives zeros. */
export function targetEncode(evidence: Evidence, values: Float64Array): Float32Array {
  const channels = new Float32Array(values.length * EVIDENCE_CHANNELS);
  const prior = (evidence.malware + 1) / (evidence.samples + 2);
  const mostFamiliar = Math.log(evidence.samples + 2);
  eachMatch(evidence, values, ({ samples, malware }, at, place) => {
    // One imagined sample of the whole table's mix keeps a rare value's odds modest.
    const odds = (malware[at] + prior) / (samples[at] - malware[at] + 1 - prior);
    channels[2 * place] = Math.log((odds * (1 - prior)) / prior) / 2;
    channels[2 * place + 1] = (2 * Math.log1p(samples[at])) / mostFamiliar;
  });
  return channels;
}

const FOLDS = 10;

/**
 * Encodes each of the samples that the evidence came from without its own tenth of them. Otherwise
 * its label would show in its input, and the network would trust rare values too far.
 */
export function targetEncodeOutOfFold(evidence: Evidence, samples: DistinctRow[]): Float32Array[] {
  const targetEncoded = new Array<Float32Array>(samples.length);
  for (let fold = 0; fold < FOLDS; fold++) {
    const members = samples.filter((_, i) => i % FOLDS === fold);
    count(evidence, members, -1);
    members.forEach(
      ({ values }, i) => (targetEncoded[i * FOLDS + fold] = targetEncode(evidence, values)),
    );
    count(evidence, members, 1);
  }
  return targetEncoded;
}
