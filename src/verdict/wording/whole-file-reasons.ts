// The sentences for the whole-file model's reasons.
import { countOf, formatPercent, formatSize } from '../../common/format.ts';
import type { WholeFileReason } from '../../models/whole-file/reasons.ts';

const list = new Intl.ListFormat('en-GB');

export function describeWholeFileReason(reason: WholeFileReason): string {
  switch (reason.code) {
    case 'few-imports':
      return reason.count === 0
        ? 'It imports no functions, so its import table does not show what it does.'
        : `It imports almost nothing: ${countOf(reason.count, 'function')}.`;
    case 'compressed':
      return `Most of it (${formatPercent(reason.share)}) is compressed or encrypted.`;
    case 'writable-code':
      return `It can rewrite its own code: ${countOf(reason.count, 'section')} can be both written and run.`;
    case 'empty-code':
      return `It reserves ${formatSize(reason.bytes)} for code that is not in the file, as packed programs do.`;
    case 'appended-data':
      return `It carries ${formatSize(reason.bytes)} of data after the end of the program.`;
    case 'entry-outside':
      return 'Its entry point lies outside all of its sections.';
    case 'no-version':
      return 'It has no version information to name its maker or product.';
    case 'unsigned':
      return 'It is a program without a signature.';
    case 'signature-discounted':
      return 'It looks more like malware without its signature, which anyone can add.';
    case 'little-text':
      return `Only ${formatPercent(reason.share)} of it is plain text.`;
    case 'telling-words':
      return `Its text mentions ${list.format(reason.words.map((word) => `“${word}”`))}.`;
    case 'no-protections':
      return 'It was built without ASLR and DEP, which current compilers turn on.';
    case 'library':
      return 'It is a library, which another program has to load.';
    case 'many-imports':
      return `It openly imports ${countOf(reason.count, 'function')}.`;
    case 'many-exports':
      return `It offers ${countOf(reason.count, 'function')} to other programs.`;
    case 'uncompressed':
      return 'None of its sections looks compressed or encrypted.';
    case 'much-text':
      return `${formatPercent(reason.share)} of it is plain text.`;
    case 'version':
      return 'It has version information, as most released software does.';
    case 'protections':
      return 'It was built with ASLR, DEP and Control Flow Guard.';
  }
}
