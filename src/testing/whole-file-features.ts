// The whole-file features of a program that is held in memory.
import { chunksOf, memorySource } from '../bytes/byte-source.ts';
import { beginWholeFileFeatures, type WholeFileFeatures } from '../features/whole-file/extract.ts';
import { parseLayout, parsePe } from '../formats/pe/parse.ts';

export async function wholeFileFeaturesOf(
  bytes: Uint8Array,
  chunkBytes?: number,
): Promise<WholeFileFeatures> {
  const source = memorySource(bytes);
  const layout = await parseLayout(source);
  if (!layout) throw new Error('Expected a PE.');
  const extractor = await beginWholeFileFeatures(source, await parsePe(source, layout));
  for await (const chunk of chunksOf(source, chunkBytes)) extractor.update(chunk);
  return extractor.finish();
}

/** Beyond what the authors lose by computing some features in 32 bits. */
export function featuresDiffer(ours: number, theirs: number): boolean {
  return !(Math.abs(ours - theirs) <= 1e-5 * Math.abs(theirs));
}
