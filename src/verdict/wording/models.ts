// Sentences on what the models say of a program.
import { CALIBRATION, type AlarmLevel } from '../../checks/models/alarm.ts';
import { rareToolchainOf, targetOf } from '../../checks/models/weigh.ts';
import { formatCount, formatPercent } from '../../common/format.ts';
import { headerVector } from '../../features/header-vector.ts';
import { kindOf } from '../../formats/pe/kind.ts';
import type { WholeFileReason } from '../../models/whole-file/reasons.ts';
import type { Detection, Kind, Report } from '../../report/report.ts';
import { describeWholeFileReason } from './whole-file-reasons.ts';
import { wording } from './wording.ts';

export const KIND_NAMES: Record<Kind, string> = {
  'gui-exe': 'desktop programs',
  'console-exe': 'command-line programs',
  dotnet: '.NET programs',
  dll: 'libraries',
};

interface WholeFileAlarm {
  level: AlarmLevel;
  /** The header detector raised an alarm too. */
  agreed: boolean;
  trusted: boolean;
  /** A language whose harmless programs score high too. */
  toolchain?: string;
  reasons: WholeFileReason[];
}

const alarmHeadline = ({ level }: { level: AlarmLevel }): string =>
  `This file looks ${level === 'suspicious' ? 'unusual' : 'like malware'}`;
const cannotTell = (): string => 'Bytelens cannot tell';

function describeWholeFileAlarm({ level, agreed, trusted, toolchain }: WholeFileAlarm): string {
  if (trusted) {
    return 'It has a trusted signature, yet it is built like known malware. This may be a false alarm, but certificates do get stolen.';
  }
  if (toolchain) {
    return `It is built much like known malware, and has no trusted signature. Small ${toolchain} programs often look so, harmless ones too.`;
  }
  if (level === 'malware-like') {
    return agreed
      ? 'Two separate checks, of its header and of the whole file, both find it much like known malware.'
      : 'It is built very much like known malware, and has no trusted signature.';
  }
  return agreed
    ? 'Its header and the file as a whole both have more in common with malware than most do. This may still be a false alarm.'
    : 'It is built much like known malware, and has no trusted signature. Some harmless tools and installers look so too.';
}

export const MODEL_FINDINGS = {
  'whole-file-alarm': wording<WholeFileAlarm>({
    headline: alarmHeadline,
    message: describeWholeFileAlarm,
  }),
  /** `stubAlarms` makes an alarm of it, unless what the stub carries accounts for it. */
  'stub-score': wording<WholeFileAlarm>({
    message: () =>
      'As a whole it scores like malware, as its stock program can whatever that carries.',
  }),
  'whole-file-doubt': wording({
    headline: cannotTell,
    message: () =>
      'It has no trusted signature, and is built in a way that malware and small harmless tools share.',
  }),
  'whole-file-clear': wording<{ reasons: WholeFileReason[] }>({
    headline: () => 'No signs of malware',
    message: () => 'It is built like ordinary software. That is no guarantee.',
  }),
  'models-disagree': wording({
    headline: cannotTell,
    message: () =>
      'Its header is unusual, but the file as a whole is built like ordinary software. It has no trusted signature to settle that.',
  }),
  trivial: wording({
    headline: () => 'This program seems to do next to nothing',
    message: () =>
      'Its code does little but show text. So bare a program can score like malware, and be harmless.',
  }),
  'no-whole-file-model': wording<{ cause: string }>({
    message: ({ cause }) => `The stronger of the two models did not check it. ${cause}`,
    isCaveat: true,
  }),
  'header-alarm': wording<{ level: AlarmLevel }>({
    headline: alarmHeadline,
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
    headline: cannotTell,
    message: ({ kind }) =>
      `Nothing stands out, but it has no trusted signature, and among ${KIND_NAMES[kind]} most malware has an ordinary header too.`,
  }),
  'header-fixed': wording({
    headline: cannotTell,
    message: () =>
      'It has no trusted signature, and its header tells nothing: Go writes the same one for every program.',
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

function headerGrounds(detection: Detection | null): Ground[] {
  const reasons = detection?.reasons ?? [];
  return reasons.map(({ label, value, usual }) => [label, `${value} (usual: ${usual})`]);
}

function wholeFileGrounds(reasons: WholeFileReason[]): Ground[] {
  const text = reasons.map(describeWholeFileReason).join(' ');
  return text ? [['In the whole file', text]] : [];
}

/** The models' reasons, where the verdict rests on them. */
export function groundsOf({ findings, verdict: { basis, detection } }: Report): Ground[] {
  return findings.flatMap((finding) => {
    if (finding.code === 'header-alarm') return headerGrounds(detection);
    if (finding.code === 'whole-file-alarm') {
      return [
        ...wholeFileGrounds(finding.reasons),
        ...headerGrounds(finding.agreed ? detection : null),
      ];
    }
    const isWhyClear = finding.code === 'whole-file-clear' && basis === finding.code;
    return isWhyClear ? wholeFileGrounds(finding.reasons) : [];
  });
}

/** Others measured this; src/checks/models/card.md gives the source. */
const REPORTED_RECALL =
  'Others report that the whole-file model, at about the score where Bytelens raises an alarm, finds 88.5% of malware from late 2024. How much of newer malware it finds is not known.';

function wholeFileReliability(kind: Kind | 'trusted', toolchain?: string): string[] {
  const { files, publishers, suspicious, malwareLike } = CALIBRATION.falseAlarms[kind];
  const peers = kind === 'trusted' ? 'programs with' : `${KIND_NAMES[kind]} without`;
  return [
    `In testing on ${formatCount(files)} ordinary ${peers} a trusted signature, from ${publishers} publishers, the models called ${formatPercent(suspicious)} suspicious or worse, and ${formatPercent(malwareLike)} malware-like.`,
    ...(toolchain ? [`Expect more false alarms than that among small ${toolchain} programs.`] : []),
    REPORTED_RECALL,
  ];
}

const PACK_RELIABILITY =
  'This answer rests on a rule. Rules that matched ordinary programs in testing were left out, and how often the others err on new ones is not known.';

/** The measured error rates of the models that judged it. */
export function reliabilityOf({ pe, evidence, signature, verdict }: Report): string[] {
  const { basis, detection, wholeFileScore } = verdict;
  if (basis === 'pack-match') return [PACK_RELIABILITY];
  if (pe && wholeFileScore !== null) {
    const target = targetOf(pe);
    if (target) return [`How often the models err on ${target} has not been measured.`];
    if (signature?.trusted) return wholeFileReliability('trusted');
    return wholeFileReliability(kindOf(headerVector(pe)), rareToolchainOf(evidence));
  }
  if (!detection) return [];
  const { falseAlarms, ordinaryFiles, current, missed, malwareFiles } = detection.calibration;
  return [
    `In testing, the header check called ${formatPercent(falseAlarms.suspicious)} of ${formatCount(ordinaryFiles)} ordinary ${KIND_NAMES[detection.kind]} suspicious or worse, and ${formatPercent(falseAlarms.malwareLike)} malware-like (${formatCount(current.files)} of them current, from ${current.publishers} publishers).`,
    `It missed ${formatPercent(missed)} of ${formatCount(malwareFiles)} malware files of this kind from 2026.`,
  ];
}
