import { memorySource } from '../byte-source.ts';
import { parseLayout } from '../pe/parse.ts';
import { beginSignatureCheck } from '../signature/check.ts';
import type { Root } from '../signature/roots.ts';
import type { Signature } from '../signature/signature.ts';

/** The whole signature check of a PE file in memory. */
export async function checkSignature(
  bytes: Uint8Array,
  { roots, chunkBytes = bytes.length }: { roots?: Root[]; chunkBytes?: number } = {},
): Promise<Signature> {
  const source = memorySource(bytes);
  const layout = await parseLayout(source);
  if (!layout) throw new Error('This is no PE file.');
  const check = await beginSignatureCheck(source, layout, roots);
  for (let at = 0; at < bytes.length; at += chunkBytes) {
    check.update(bytes.subarray(at, at + chunkBytes));
  }
  return check.finish();
}
