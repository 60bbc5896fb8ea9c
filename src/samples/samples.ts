// The harmless samples that the start screen offers.
import { FILE_NAMES } from './invoice-story.ts';
import { buildMailedFiles } from './invoice.ts';
import { withSignature } from './recorded-signature.ts';
import { HEADER_BYTES } from './writer/build-pe.ts';
import { ordinaryProgram, packedProgram } from './programs.ts';
import signing from './signing.json' with { type: 'json' };

export interface Sample {
  id: 'ordinary' | 'packed' | 'signed' | 'tampered' | 'invoice';
  fileName: string;
  title: string;
  description: string;
  bytes: Uint8Array;
}

/** Harmless programs for training. They hold no runnable code, and are the same on every machine. */
export function buildSamples(): Sample[] {
  const ordinary = ordinaryProgram();
  const signed = withSignature(ordinary, signing);
  return [
    {
      id: 'ordinary',
      fileName: 'ordinary-sample.exe',
      title: 'An ordinary program',
      description:
        'Laid out like an everyday tool, with bands of code, text and data in its picture.',
      bytes: ordinary,
    },
    {
      id: 'packed',
      fileName: 'packed-sample.exe',
      title: 'A packed-looking program',
      description:
        'Harmless noise behind a header like that of packed malware, so it raises an alarm.',
      bytes: packedProgram(),
    },
    {
      id: 'signed',
      fileName: 'signed-sample.exe',
      title: 'A signed program',
      description:
        'The ordinary program with a home-made signature, which is intact but proves no name.',
      bytes: signed,
    },
    {
      id: 'tampered',
      fileName: 'changed-sample.exe',
      title: 'The same, with one byte changed',
      description: 'Its picture and its score look the same, but its signature is broken.',
      bytes: signed.with(HEADER_BYTES, signed[HEADER_BYTES] ^ 1),
    },
  ];
}

export function invoiceSample(): Sample {
  return {
    id: 'invoice',
    fileName: FILE_NAMES.mail,
    title: 'An e-mail with an invoice',
    description: 'Its archive holds a disguised program, a shortcut and a macro, all harmless.',
    bytes: buildMailedFiles().mail,
  };
}
