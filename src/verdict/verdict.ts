import { ZIP_TYPE } from '../formats/archive/limits.ts';
import { formatCount, formatPercent, formatSize } from '../common/format.ts';
import type { Detection, Kind, Level, Report, Scope, Verdict } from '../report/report.ts';

export const LEVEL_NAMES: Record<Level, string> = {
  'malware-like': 'Malware-like',
  suspicious: 'Suspicious',
  'no-signs': 'No signs',
  'not-assessed': 'Not assessed',
};

export const KIND_NAMES: Record<Kind, string> = {
  'gui-exe': 'desktop programs',
  'console-exe': 'command-line programs',
  dotnet: '.NET files',
  dll: 'libraries',
};

const CHECK_THE_SOURCE =
  "Use it only if it came from its publisher's own site, compare its checksum with the one given there, and scan it with your antivirus.";
const DOWNLOAD_AGAIN = 'Do not run this copy. Download the file again, and check the new one.';

function notAssessed(headline: string, explanation: string, advice: string): Verdict {
  const blank = { score: null, caveats: [], detection: null };
  return { level: 'not-assessed', ...blank, headline, explanation, advice };
}

export function unreadableVerdict(cause: string): Verdict {
  return notAssessed(
    'This file could not be checked',
    cause,
    'Do not rely on it until it has been.',
  );
}

export function brokenHeaderVerdict(damage: string): Verdict {
  return notAssessed(
    'This program is truncated or damaged',
    `It starts like a Windows program, but its header ${damage}.`,
    DOWNLOAD_AGAIN,
  );
}

export function otherFileVerdict({ name, type, size }: Report['file']): Verdict {
  if (size === 0) {
    return notAssessed(
      'This file is empty',
      'It holds no bytes, so there is nothing to judge.',
      'If it is a download, it failed or has not finished. Download it again.',
    );
  }
  if (type === ZIP_TYPE) {
    return notAssessed(
      'This is a ZIP archive',
      'An archive gets no verdict of its own. Any files inside it are checked one by one.',
      'Read the result for each file inside.',
    );
  }
  if (/\.exe$/i.test(name) && !type.includes('program')) {
    return notAssessed(
      'This is named as a program, but is not one',
      `It seems to be: ${type}. A failed download often saves an error page under the program's name.`,
      DOWNLOAD_AGAIN,
    );
  }
  return notAssessed(
    'Bytelens cannot judge this kind of file',
    `It seems to be: ${type}. Only Windows programs and libraries (EXE, DLL) can be judged.`,
    type.endsWith('archive')
      ? 'Unpack it without running anything, and check the programs inside.'
      : `Documents, scripts and installers can do harm too. ${CHECK_THE_SOURCE}`,
  );
}

export function noDetectorVerdict(cause: string): Verdict {
  return notAssessed(
    'The detector could not run',
    cause,
    'Put that right, and check the file again.',
  );
}

function scoredVerdict(detection: Detection): Verdict {
  const { level, score, kind, calibration } = detection;
  const { files, publishers } = calibration.current;
  const common = { level, score, caveats: [], detection };
  const ordinary = (rate: number): string =>
    `In testing, about ${formatPercent(rate)} of ${formatCount(calibration.ordinaryFiles)} ordinary ${KIND_NAMES[kind]} reached this level (${formatCount(files)} of them current, from ${publishers} publishers).`;
  if (level === 'malware-like') {
    return {
      ...common,
      headline: 'This file looks like malware',
      explanation: `Its header closely resembles those of known malware. ${ordinary(calibration.falseAlarms.malwareLike)}`,
      advice:
        "Do not run it. If you need this program, download it again from its publisher's own site, and have your antivirus or your IT team check it.",
    };
  }
  if (level === 'suspicious') {
    return {
      ...common,
      headline: 'This file looks unusual',
      explanation: `Its header has more in common with malware than most do, but this may be a false alarm. ${ordinary(calibration.falseAlarms.suspicious)}`,
      advice: `Do not run it yet. ${CHECK_THE_SOURCE}`,
    };
  }
  return {
    ...common,
    headline: 'No signs of malware in its header',
    explanation: `That is no guarantee. In testing, this check missed ${formatPercent(calibration.missed)} of ${formatCount(calibration.malwareFiles)} malware files of this kind from 2026.`,
    advice: CHECK_THE_SOURCE,
  };
}

export interface Circumstances extends Scope {
  /** Such as "an ARM64 program", if the detector never learnt from such files. */
  untrainedTarget: string | null;
  missingBytes: number;
  endsBlank: boolean;
}

/** Why the detector's level does not count, if it does not. */
function overruling({ level }: Detection, facts: Circumstances): Verdict | null {
  const { untrainedTarget, stub, missingBytes, unexplainedOverlay } = facts;
  const silent = level === 'no-signs' || untrainedTarget !== null || stub !== null;
  if (missingBytes > 0 && silent) {
    return notAssessed(
      'This file is truncated',
      `It ends at least ${formatSize(missingBytes)} too early, as when a download is cut short. What is missing cannot be judged.`,
      DOWNLOAD_AGAIN,
    );
  }
  if (facts.endsBlank && silent) {
    return notAssessed(
      'This file looks incomplete',
      'Parts that its header promises hold only zeros, as when a download breaks off.',
      DOWNLOAD_AGAIN,
    );
  }
  if (untrainedTarget) {
    return notAssessed(
      `Bytelens cannot judge ${untrainedTarget}`,
      'The detector has seen almost no malware of this kind, so its score would mean nothing.',
      `Check its digital signature. ${CHECK_THE_SOURCE}`,
    );
  }
  if (stub) {
    return notAssessed(
      `This is ${stub.name}, so its header tells nothing`,
      'The header belongs to a stock program, and is the same whether it carries something harmless or harmful.',
      stub.advice,
    );
  }
  if (unexplainedOverlay && level === 'no-signs') {
    return notAssessed(
      'Most of this file is data that could not be judged',
      'Its header shows no signs of malware, but describes only a small part of the file. The rest was added to the end, as both installers and malware do.',
      CHECK_THE_SOURCE,
    );
  }
  return null;
}

export function decide(detection: Detection, facts: Circumstances): Verdict {
  const overruled = overruling(detection, facts);
  if (overruled) return { ...overruled, score: detection.score };
  const caveats = [
    facts.missingBytes > 0 &&
      `The file is truncated: it ends at least ${formatSize(facts.missingBytes)} too early.`,
    facts.packer &&
      `It is packed with ${facts.packer}, so only the packer's header was judged, not the program inside.`,
    facts.unexplainedOverlay && 'Most of the file is data added to its end, which was not judged.',
  ].filter((caveat): caveat is string => Boolean(caveat));
  return { ...scoredVerdict(detection), caveats };
}

/** Adds what only the whole file can show. The level stays as the header set it. */
export function qualify({ verdict, signature, rules }: Report): Verdict {
  const vouchedAlarm = signature?.trusted && verdict.detection && verdict.level !== 'no-signs';
  const caveats = [
    vouchedAlarm &&
      'It has a trusted signature, which makes a false alarm more likely. Stolen certificates do exist.',
    signature?.unsignedBytes &&
      `It hides ${formatSize(signature.unsignedBytes)} beside its signature, which was not judged.`,
    rules && 'skipped' in rules && `Your rules did not check it. ${rules.skipped}`,
  ].filter((caveat) => typeof caveat === 'string');
  const advice = vouchedAlarm
    ? 'Do not run it unless its signer is the publisher that you expected. Scan it with your antivirus first.'
    : verdict.advice;
  return { ...verdict, advice, caveats: [...new Set([...verdict.caveats, ...caveats])] };
}
