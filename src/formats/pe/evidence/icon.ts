// Picks the image that Windows would show as a program's icon.
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { viewOf } from '../../../bytes/bytes.ts';
import { KIB } from '../../../common/sizes.ts';
import type { ProgramEvidence } from './evidence.ts';
import { ICON, ICON_GROUP } from '../resource-format.ts';
import type { ResourceLeaf } from '../resource-tree.ts';

const GROUP_HEADER_BYTES = 6;
const GROUP_ENTRY_BYTES = 14;
const MAX_GROUP_ENTRIES = 32;
const MAX_ICON_BYTES = 512 * KIB;
/** Sharp at the size that the page shows, on a dense screen. */
const WANTED_SIDE = 96;

export async function findIcon(
  source: ByteSource,
  leaves: ResourceLeaf[],
): Promise<ProgramEvidence['icon']> {
  const group = leaves.find(({ type }) => type === ICON_GROUP);
  if (!group) return null;
  const length = Math.min(group.size, GROUP_HEADER_BYTES + MAX_GROUP_ENTRIES * GROUP_ENTRY_BYTES);
  const view = viewOf(await source.read(group.offset, length));
  const images = [];
  for (let at = GROUP_HEADER_BYTES; at + GROUP_ENTRY_BYTES <= length; at += GROUP_ENTRY_BYTES) {
    const id = view.getUint16(at + 12, true);
    const leaf = leaves.find(({ type, name }) => type === ICON && name === id);
    if (!leaf || leaf.size > MAX_ICON_BYTES) continue;
    // A width of 0 stands for 256.
    const [side, colourBits] = [view.getUint8(at) || 256, view.getUint16(at + 6, true)];
    images.push({ offset: leaf.offset, size: leaf.size, side, colourBits });
  }
  const distance = (side: number): number => Math.abs(Math.log(side / WANTED_SIDE));
  const [best] = images.sort(
    (a, b) => b.colourBits - a.colourBits || distance(a.side) - distance(b.side),
  );
  return best ? { offset: best.offset, size: best.size, side: best.side } : null;
}
