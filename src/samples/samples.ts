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
        'This sample is built like an everyday tool. Its picture shows stripes of code, text and data.',
      bytes: ordinary,
    },
    {
      id: 'packed',
      fileName: 'packed-sample.exe',
      title: 'A packed-looking program',
      description:
        'This harmless sample has a header like that of packed malware, so it causes a false alarm.',
      bytes: packedProgram(),
    },
    {
      id: 'signed',
      fileName: 'signed-sample.exe',
      title: 'A signed program',
      description:
        'This is the ordinary program with a self-made signature. The signature is intact, but the name is not verified.',
      bytes: signed,
    },
    {
      id: 'tampered',
      fileName: 'changed-sample.exe',
      title: 'The same, with one byte changed',
      description: 'The picture and the score look the same, but the signature is no longer valid.',
      bytes: signed.with(HEADER_BYTES, signed[HEADER_BYTES] ^ 1),
    },
  ];
}

export function invoiceSample(): Sample {
  return {
    id: 'invoice',
    fileName: FILE_NAMES.mail,
    title: 'An e-mail with an invoice',
    description:
      'The attachment contains a disguised program, a shortcut and a macro. All of them are harmless.',
    bytes: buildMailedFiles().mail,
  };
}
