// Finds one resource or export without reading its whole table.
import type { ByteRange } from '../../../bytes/byte-source.ts';
import type { Key } from '../resource-format.ts';
import { ResourceTree } from '../resource-tree.ts';
import type { Probe } from './probe.ts';

const EXPORT_DIRECTORY_BYTES = 40;

/** Where a resource lies, in its first language. In a file that is cut short, it may run past the end. */
export async function findResource(probe: Probe, type: Key, name?: Key): Promise<ByteRange | null> {
  const root = probe.layout.directories.resource?.address;
  if (root === undefined) return null;
  return probe.table(async (image) => {
    const tree = new ResourceTree(image, root, {
      wanted: name === undefined ? [type] : [type, name],
    });
    await tree.walk();
    const [leaf] = tree.leaves;
    return leaf ? { offset: leaf.offset, size: leaf.size } : null;
  });
}

/** Export names are sorted, so one among tens of thousands is found by halving, as Windows does. */
export async function hasExport(probe: Probe, wanted: string): Promise<boolean> {
  const directory = probe.layout.directories.export;
  if (!directory) return false;
  const found = await probe.table(async (image) => {
    const header = await image.view(directory.address, EXPORT_DIRECTORY_BYTES);
    const nameTable = header.getUint32(32, true);
    let [low, high] = [0, header.getUint32(24, true)];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      const name = await image.text(
        (await image.view(nameTable + 4 * middle, 4)).getUint32(0, true),
      );
      if (name === wanted) return true;
      if (name < wanted) low = middle + 1;
      else high = middle;
    }
    return false;
  });
  return found === true;
}
