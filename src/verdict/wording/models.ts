// Sentences on what the models say of a program.
import { formatCount, formatPercent } from '../../common/format.ts';
import type { Kind, Report } from '../../report/report.ts';
import { wording } from './wording.ts';

export const KIND_NAMES: Record<Kind, string> = {
  'gui-exe': 'desktop programs',
  'console-exe': 'command-line programs',
  dotnet: '.NET files',
  dll: 'libraries',
};

export const MODEL_FINDINGS = {
  'header-alarm': wording<{ level: 'suspicious' | 'malware-like' }>({
    headline: ({ level }) =>
      `This file looks ${level === 'suspicious' ? 'unusual' : 'like malware'}`,
    message: ({ level }) =>
      level === 'suspicious'
        ? 'Its header has more in common with malware than most do, but this may be a false alarm.'
        : 'Its header closely resembles those of known malware.',
  }),
  'header-clear': wording({
    headline: () => 'No signs of malware',
    message: () => 'Its header is like those of ordinary software. That is no guarantee.',
  }),
  'header-weak': wording<{ kind: Kind }>({
    headline: () => 'Bytelens cannot tell',
    message: ({ kind }) =>
      `Nothing stands out, but it has no trusted signature, and among ${KIND_NAMES[kind]} most malware has an ordinary header too.`,
  }),
  'header-outweighed': wording({
    message: () => 'Its header is unusual, which counts for little beside a trusted signature.',
  }),
  'untrained-target': wording<{ target: string }>({
    headline: ({ target }) => `Bytelens cannot judge ${target}`,
    message: () =>
      'The models have seen almost no malware of this kind, so their scores would mean nothing.',
  }),
};

export const MODEL_GAPS = {
  'no-detector': wording<{ cause: string }>({
    headline: () => 'The detector could not run',
    message: ({ cause }) => cause,
    advice: () => 'Put that right, and check the file again.',
  }),
};

/** Something that a reader can check, and that points the same way as the verdict. */
export type Ground = [label: string, text: string];

/** The models' reasons, where the verdict rests on them. */
export function groundsOf({ findings, verdict: { detection } }: Report): Ground[] {
  if (!detection || !findings.some(({ code }) => code === 'header-alarm')) return [];
  return detection.reasons
    .filter(({ effect }) => effect > 0)
    .map(({ label, value, usual }) => [label, `${value} (usual: ${usual})`]);
}

/** The measured error rates of the models that judged it. */
export function reliabilityOf({ verdict: { detection } }: Report): string[] {
  if (!detection) return [];
  const { falseAlarms, ordinaryFiles, current, missed, malwareFiles } = detection.calibration;
  return [
    `In testing, the header check called ${formatPercent(falseAlarms.suspicious)} of ${formatCount(ordinaryFiles)} ordinary ${KIND_NAMES[detection.kind]} suspicious or worse, and ${formatPercent(falseAlarms.malwareLike)} malware-like (${formatCount(current.files)} of them current, from ${current.publishers} publishers).`,
    `It missed ${formatPercent(missed)} of ${formatCount(malwareFiles)} malware files of this kind from 2026.`,
  ];
}
