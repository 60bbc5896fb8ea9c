// Puts a signature that was made once, with a key since thrown away, back on the file that it signed.
import { fromBase64 } from '../bytes/bytes.ts';
import { concat } from './writer/build-pe.ts';

/** What osslsigncode changed and added, as scripts/evidence/sign-sample.ts recorded it. */
export interface Recording {
  changes: number[][];
  table: string;
}

export function withSignature(program: Uint8Array, { changes, table }: Recording): Uint8Array {
  const bytes = concat(program, fromBase64(table));
  for (const [offset, value] of changes) bytes[offset] = value;
  return bytes;
}
