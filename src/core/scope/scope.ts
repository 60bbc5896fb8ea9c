import type { ByteSource } from '../byte-source.ts';
import type { PeLayout } from '../pe/parse.ts';
import type { Scope } from '../report.ts';

export async function examineScope(source: ByteSource, layout: PeLayout): Promise<Scope> {
  const overlay = layout.regions.filter(({ kind }) => kind === 'overlay');
  return {
    stub: null,
    packer: layout.sections.some(({ name }) => name === 'UPX1') ? 'UPX' : null,
    unexplainedOverlay: overlay.reduce((sum, { size }) => sum + size, 0) > source.size / 2,
  };
}
