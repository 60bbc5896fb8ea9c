// Overwrites a program's entry point in memory, as the training set's publisher did.
import { memorySource, type ByteSource } from '../../bytes/byte-source.ts';
import { viewOf } from '../../bytes/bytes.ts';
import { parseLayout } from '../../formats/pe/parse.ts';

/** The publisher of the backdoors set gave every file this entry point. */
const DISARMED_ENTRY_POINT = 0xcc00ffee;
/** From the PE signature. */
const ENTRY_POINT_OFFSET = 40;

/** A copy with the same mark, so that the mark cannot tell a model where a sample came from. */
export async function disarm(program: ByteSource): Promise<ByteSource> {
  const layout = await parseLayout(program);
  if (!layout) return program;
  const bytes = new Uint8Array(await program.read(0, program.size));
  viewOf(bytes).setUint32(layout.dos.e_lfanew + ENTRY_POINT_OFFSET, DISARMED_ENTRY_POINT, true);
  return memorySource(bytes);
}
