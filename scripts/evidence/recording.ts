// What signing changed and added, which is all that must be kept of a file that code can build again.
import type { Recording } from '../../src/samples/recorded-signature.ts';

export function recordingOf(program: Uint8Array, signed: Buffer): Recording {
  return {
    changes: [...program.keys()].filter((i) => program[i] !== signed[i]).map((i) => [i, signed[i]]),
    table: signed.subarray(program.length).toString('base64'),
  };
}
