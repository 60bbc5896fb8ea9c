// Checks the signature of a program in memory.
import { memorySource } from '../bytes/byte-source.ts';
import { parseLayout } from '../formats/pe/parse.ts';
import { beginSignatureCheck } from '../authenticode/check.ts';
import type { Root } from '../authenticode/roots.ts';
import type { Signature } from '../authenticode/signature.ts';

/** The whole signature check of a PE file in memory. */
export async function checkSignature(
  bytes: Uint8Array,
  { roots, chunkBytes = bytes.length }: { roots?: Root[]; chunkBytes?: number } = {},
): Promise<Signature> {
  const source = memorySource(bytes);
  const layout = await parseLayout(source);
  if (!layout) throw new Error('This is not a PE file.');
  const check = await beginSignatureCheck(source, layout, roots);
  for (let at = 0; at < bytes.length; at += chunkBytes) {
    check.update(bytes.subarray(at, at + chunkBytes));
  }
  return check.finish();
}
