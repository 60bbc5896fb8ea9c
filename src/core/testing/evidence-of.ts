import { memorySource } from '../byte-source.ts';
import type { Evidence } from '../evidence/evidence.ts';
import { gatherEvidence } from '../evidence/gather.ts';
import { parseLayout, parsePe } from '../pe/parse.ts';

/** The evidence of a PE file in memory. */
export async function evidenceOf(bytes: Uint8Array): Promise<Evidence> {
  const source = memorySource(bytes);
  const layout = await parseLayout(source);
  if (!layout) throw new Error('This is no PE file.');
  return gatherEvidence(source, await parsePe(source, layout));
}
