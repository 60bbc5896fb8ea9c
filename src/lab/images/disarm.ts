// Overwrites a program's entry point in memory, as the training set's publisher did.
import { memorySource, type ByteSource } from '../../bytes/byte-source.ts';
import { viewOf } from '../../bytes/bytes.ts';
import { parseLayout, type PeLayout } from '../../formats/pe/parse.ts';
import { isExecutable } from '../../formats/pe/sections.ts';

/** The publisher of the backdoors set gave every file this entry point. */
const DISARMED_ENTRY_POINT = 0xcc00ffee;
/** From the PE signature. */
const ENTRY_POINT_OFFSET = 40;

/** A copy with the same mark, so that the mark cannot tell a model where a sample came from. */
export const disarm = (program: ByteSource): Promise<ByteSource> =>
  withEntryPoint(program, () => DISARMED_ENTRY_POINT);

/** The backdoors' own entry points are lost. For measuring, the middle of the last code section stands in for them. */
export const withPlausibleEntry = (program: ByteSource): Promise<ByteSource> =>
  withEntryPoint(program, ({ sections }) => {
    const stored = sections.filter(({ rawSize }) => rawSize > 0);
    const code = stored.findLast(isExecutable) ?? stored.at(0);
    return code && code.virtualAddress + Math.floor(Math.min(code.rawSize, code.virtualSize) / 2);
  });

async function withEntryPoint(
  program: ByteSource,
  entryOf: (layout: PeLayout) => number | undefined,
): Promise<ByteSource> {
  const layout = await parseLayout(program);
  const entry = layout && entryOf(layout);
  if (!entry) return program;
  const bytes = new Uint8Array(await program.read(0, program.size));
  viewOf(bytes).setUint32(layout.dos.e_lfanew + ENTRY_POINT_OFFSET, entry, true);
  return memorySource(bytes);
}
