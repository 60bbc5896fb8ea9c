// Gathers the evidence of a program in memory.
import { memorySource } from '../bytes/byte-source.ts';
import { gatherEvidence } from '../formats/pe/evidence/gather.ts';
import { parseLayout, parsePe } from '../formats/pe/parse.ts';
import { wordEvidence, type WordedEvidence } from '../verdict/wording/evidence.ts';

export async function evidenceOf(bytes: Uint8Array): Promise<WordedEvidence> {
  const source = memorySource(bytes);
  const layout = await parseLayout(source);
  if (!layout) throw new Error('This is not a PE file.');
  return wordEvidence(await gatherEvidence(source, await parsePe(source, layout)));
}
