// The programs and archives that a PE file carries in its resources, its sections or behind them.
import { endOf, type ByteRange, type ByteSource } from '../../bytes/byte-source.ts';
import { formatHex } from '../../common/format.ts';
import { carve } from '../carve.ts';
import { childAt } from '../child.ts';
import type { Part } from '../format.ts';
import { describeResource, readResources } from './evidence/resources.ts';
import type { ResourceLeaf } from './resource-tree.ts';
import type { Pe } from './parse.ts';
import { regionAt } from './regions.ts';

/** What is left of `range` outside all of `taken`. */
function without(range: ByteRange, taken: ByteRange[]): ByteRange[] {
  const left: ByteRange[] = [];
  let from = range.offset;
  for (const part of [...taken.toSorted((a, b) => a.offset - b.offset), null]) {
    const until = Math.min(part?.offset ?? Infinity, endOf(range));
    if (until > from) left.push({ offset: from, size: until - from });
    if (part) from = Math.max(from, endOf(part));
  }
  return left;
}

export function uncoveredOverlays({ regions }: Pe, covered: ByteRange[]): ByteRange[] {
  return regions.filter(({ kind }) => kind === 'overlay').flatMap((part) => without(part, covered));
}

/** `covered` is what a payload's own reader has already answered for. */
export async function* embeddedFiles(
  source: ByteSource,
  pe: Pe,
  covered: ByteRange[],
): AsyncGenerator<Part> {
  // Few programs carry anything, so the resources are read only once something turns up.
  let resources: Promise<Map<number, ResourceLeaf>> | undefined;
  const resourceAt = async (offset: number): Promise<ResourceLeaf | undefined> => {
    resources ??= readResources(source, pe, []).then(
      ({ leaves }) => new Map(leaves.map((leaf) => [leaf.offset, leaf])),
    );
    return (await resources).get(offset);
  };
  const statedSize = async (offset: number): Promise<number | undefined> =>
    (await resourceAt(offset))?.size;
  const nameAt = async (offset: number): Promise<string> => {
    const resource = await resourceAt(offset);
    // With no dot or slash, a resource's name cannot pass for an extension or a folder.
    if (resource) return `resource ${describeResource(resource).replace(/[/\\.]/g, '_')}`;
    const place = regionAt(pe.regions, offset)?.kind === 'overlay' ? 'appended' : 'embedded';
    return `${place} at ${formatHex(offset)}`;
  };

  const overlays = uncoveredOverlays(pe, covered);
  const body = without({ offset: 1, size: source.size - 1 }, [...covered, ...overlays]);
  for (const range of [...body, ...overlays]) {
    const fit = overlays.includes(range) ? 'loose' : 'tight';
    for await (const found of carve(source, range, { fit, statedSize })) {
      yield 'code' in found ? found : childAt(await nameAt(found.offset), source, found);
    }
  }
}
