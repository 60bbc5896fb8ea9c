// The sentences for the whole-file model's reasons.
import type { WholeFileReason } from '../../checks/models/answers.ts';
import { countOf, formatPercent, formatSize } from '../../common/format.ts';
import { list } from './wording.ts';

export function describeWholeFileReason(reason: WholeFileReason): string {
  switch (reason.code) {
    case 'few-imports':
      return reason.count === 0
        ? 'The program imports no functions, which hides what it does.'
        : `The program imports very little: ${countOf(reason.count, 'function')}.`;
    case 'compressed':
      return `Most of the file (${formatPercent(reason.share)}) is compressed or encrypted.`;
    case 'writable-code':
      return `The program can rewrite its own code: ${countOf(reason.count, 'section')} can be both written and run.`;
    case 'empty-code':
      return `The program reserves ${formatSize(reason.bytes)} for code that is not in the file, as packed programs do.`;
    case 'appended-data':
      return `${formatSize(reason.bytes)} of data is attached to the end of the program.`;
    case 'entry-outside':
      return 'The program’s entry point is outside all of its sections.';
    case 'no-version':
      return 'The program has no version information that names its publisher.';
    case 'unsigned':
      return 'The program has no digital signature.';
    case 'signature-discounted':
      return 'The untrusted signature was ignored, because anyone can add one.';
    case 'little-text':
      return `Only ${formatPercent(reason.share)} of the file is plain text.`;
    case 'telling-words':
      return `The file mentions ${list(reason.words.map((word) => `“${word}”`))}.`;
    case 'no-protections':
      return 'The program lacks the standard protections ASLR and DEP.';
    case 'library':
      return 'The file is a library, which another program has to load.';
    case 'many-imports':
      return `The program openly imports ${countOf(reason.count, 'function')}.`;
    case 'many-exports':
      return `The file offers ${countOf(reason.count, 'function')} to other programs.`;
    case 'uncompressed':
      return 'None of the sections looks compressed or encrypted.';
    case 'much-text':
      return `${formatPercent(reason.share)} of the file is plain text.`;
    case 'version':
      return 'The program has version information, as most released software does.';
    case 'protections':
      return 'The program uses the protections ASLR, DEP and Control Flow Guard.';
  }
}
