// Sentences on what the models say of a program.
import type { Capability } from '../../formats/pe/evidence/evidence.ts';
import type { ProgramKind, UntrainedTarget } from '../../formats/pe/kind.ts';
import type { Support, WholeFileAlarm } from '../codes.ts';
import { CAPABILITIES } from './capabilities.ts';
import { list, nounOf, sentences, type Wordings } from './wording.ts';

export const KIND_NAMES: Record<ProgramKind, string> = {
  'gui-exe': 'desktop programs',
  'console-exe': 'command-line programs',
  dotnet: '.NET programs',
  dll: 'libraries',
};

export const TARGET_NAMES: Record<UntrainedTarget, string> = {
  driver: 'a driver or native system program',
  posix: 'a POSIX program',
  'windows-ce': 'a Windows CE program',
  efi: 'an EFI program',
  xbox: 'an Xbox program',
  boot: 'a Windows boot program',
  'other-subsystem': 'a program for an unusual subsystem',
  arm32: 'a 32-bit ARM program',
  arm64: 'an ARM64 program',
  arm64ec: 'an ARM64EC program',
  itanium: 'an Itanium program',
  'other-processor': 'a program for an unusual processor',
};

function describeWholeFileAlarm({ level, agreed, trusted, toolchain }: WholeFileAlarm): string {
  if (trusted) {
    return 'The program has a trusted signature, but its structure is similar to known malware. This may be a false alarm, or the certificate may be stolen.';
  }
  const similar =
    'The program’s structure is similar to known malware, and it has no trusted signature.';
  if (toolchain)
    return `${similar} Small programs written in ${toolchain} often cause false alarms.`;
  if (level === 'malware-like') {
    return agreed
      ? 'Two separate models both find this program very similar to known malware. One reads the header, and the other reads the whole file.'
      : 'The program’s structure is very similar to known malware, and it has no trusted signature.';
  }
  return agreed
    ? 'Two separate models both find this program somewhat similar to known malware. This may still be a false alarm.'
    : `${similar} Some harmless tools and installers also cause this alarm.`;
}

const SUPPORTS: Record<Exclude<Support, 'header'>, string> = {
  'rare-behaviour': 'can do something that very few ordinary programs do',
  'unknown-packer': 'hides its code with an unknown packer',
  obfuscation: 'has scrambled code',
  'unexplained-data': 'is mostly a block of unknown data',
  'false-publisher': 'claims to be from a well-known company without proof',
  mailed: 'came in an e-mail',
};

function describeSupport(support: Support[]): string | false {
  const others = support.flatMap((one) => (one === 'header' ? [] : SUPPORTS[one]));
  return others.length > 0 && `The program also ${list(others)}.`;
}

const MAX_NAMED_CAPABILITIES = 4;

function describeCapabilities(can: Capability['id'][]): string {
  const named = can
    .slice(0, MAX_NAMED_CAPABILITIES)
    .map((id) => CAPABILITIES[id][0].replace(/^./, (first) => first.toLowerCase()));
  return can.length > 0
    ? `It can ${list(named)}.`
    : 'Bytelens found no notable capabilities in it.';
}

export const MODEL_SENTENCES = {
  'native-can': { detail: ({ can }) => describeCapabilities(can), isReason: true },
  'whole-file-alarm': {
    detail: (alarm) => sentences(describeWholeFileAlarm(alarm), describeSupport(alarm.support)),
  },
  'pdf-alarm': {
    detail: () =>
      'The file’s bytes are very similar to those of known harmful PDFs, according to a model that was trained on them.',
  },
  'pdf-doubt': {
    detail: () =>
      'The file’s bytes are somewhat similar to those of known harmful PDFs. Some ordinary PDFs look like this too.',
  },
  'elf-alarm': {
    detail: () =>
      'The file’s bytes are very similar to those of known Linux malware, according to a model that was trained on it.',
  },
  'elf-doubt': {
    headline: () => 'This program is unusual, and Bytelens cannot tell whether it is harmful',
    detail: () =>
      'The file’s bytes are somewhat similar to those of known Linux malware. Some ordinary programs look like this too.',
  },
  'elf-clear': {
    detail: () =>
      'The file’s bytes are similar to those of ordinary Linux programs. This is not a guarantee.',
  },
  'no-model': {
    detail: ({ isMissing }) =>
      isMissing
        ? 'This copy of Bytelens was built without the model that judges Linux programs.'
        : 'The program is not signed by an Apple-identified developer, and Bytelens has no model that can judge Mac programs.',
  },
  'whole-file-doubt': {
    headline: (_, file) =>
      `This ${nounOf(file)} is unusual, and Bytelens cannot tell whether it is harmful`,
    detail: ({ can }) =>
      sentences(
        'The file is built in a way that is common both in malware and in small harmless tools, and it has no trusted signature.',
        describeCapabilities(can),
      ),
  },
  'whole-file-clear': {
    detail: () =>
      'The program’s structure is similar to ordinary software. This is not a guarantee.',
  },
  'models-disagree': {
    detail: () =>
      'The two models disagree. The program’s header is unusual, but the rest looks like ordinary software. There is no trusted signature to show who made it.',
  },
  'upx-unpacked': {
    detail: () =>
      'The program is packed (compressed) with UPX. Bytelens unpacked it, and judged the program inside.',
    isReason: true,
  },
  'upx-changed': {
    detail: () =>
      'The program is packed with UPX, but the packer’s data was changed or damaged. Malware does this so that scanners cannot unpack it.',
    isReason: true,
  },
  'no-whole-file-model': {
    detail: ({ cause }) => `Bytelens’s main model did not check this program. ${cause}`,
    isCaveat: true,
  },
  'header-alarm': {
    detail: ({ support }) =>
      sentences(
        'The program’s header is similar to those of known malware. This may be a false alarm.',
        describeSupport(support),
      ),
  },
  'header-doubt': {
    detail: () =>
      'The program’s header is unusual, but Bytelens found no other sign of malware. There is no trusted signature to show who made it.',
  },
  'header-clear': {
    detail: () =>
      'The program’s header is similar to those of ordinary software. This is not a guarantee.',
  },
  'header-weak': {
    detail: ({ kind }) =>
      `The program’s header looks normal, but that is also true of most malware among ${KIND_NAMES[kind]}. There is no trusted signature to show who made it.`,
  },
  'header-fixed': {
    detail: () =>
      'The program has no trusted signature. The header does not help, because all programs written in Go have the same header.',
  },
  'header-outweighed': {
    detail: () => 'The program’s header is unusual, but the trusted signature counts for more.',
  },
  'untrained-target': {
    headline: ({ target }) => `Bytelens cannot analyze ${TARGET_NAMES[target]}`,
    detail: () =>
      'The models were trained on almost no malware of this kind, so their scores are not reliable.',
  },

  'no-detector': {
    headline: () => 'The header model could not run',
    detail: ({ cause }) => cause,
    advice: () => 'Fix that problem, and check the file again.',
  },
} satisfies Wordings;
