// Reads and lists the resource tree.
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { type Damage, damageOnly } from '../../../bytes/damage.ts';
import { Image } from '../image.ts';
import type { PeLayout } from '../parse.ts';
import { Reader } from '../../../bytes/reader.ts';
import { MANIFEST, RAW_DATA, VERSION_INFO, type Key } from '../resource-format.ts';
import { ResourceTree, type ResourceLeaf } from '../resource-tree.ts';
import { Probe } from '../stubs/probe.ts';
import { describeContent } from './content.ts';
import type { Resource } from './evidence.ts';
import { MAX_LISTED_RESOURCES, MAX_RESOURCE_ENTRIES, MAX_SNIFFED_RESOURCES } from './limits.ts';

// prettier-ignore
const TYPES: Partial<Record<number, string>> = {
  1: 'Cursor', 2: 'Bitmap', 3: 'Icon', 4: 'Menu', 5: 'Dialog', 6: 'Strings', 7: 'Font list',
  8: 'Font', 9: 'Shortcut keys', [RAW_DATA]: 'Raw data', 11: 'Messages', 12: 'Cursor group',
  14: 'Icon group', [VERSION_INFO]: 'Version', 21: 'Animated cursor', 22: 'Animated icon',
  23: 'HTML', [MANIFEST]: 'Manifest',
};

export async function readResources(
  source: ByteSource,
  layout: PeLayout,
  damage: Damage[],
): Promise<{ leaves: ResourceLeaf[]; isCut: boolean }> {
  const root = layout.directories.resource?.address;
  if (root === undefined) return { leaves: [], isCut: false };
  const image = new Image(new Reader(source), layout.sections);
  const section = new Probe(source, layout).sectionAt(root);
  const end = section ? section.virtualAddress + section.rawSize : layout.optional.SizeOfHeaders;
  const tree = new ResourceTree(image, root, { room: end - root, fileSize: source.size });
  const part = 'resource-table';
  await tree.walk().catch((error) => damage.push({ fault: damageOnly(error).fault, part }));
  if (tree.skipped > 0) damage.push({ fault: 'invalid', part: 'resource' });
  if (tree.entries > MAX_RESOURCE_ENTRIES || tree.leaves.length > MAX_LISTED_RESOURCES) {
    const listed = Math.min(tree.leaves.length, MAX_LISTED_RESOURCES);
    damage.push({ fault: 'too-many-entries', part, listed });
  }
  return { leaves: tree.leaves, isCut: tree.entries > MAX_RESOURCE_ENTRIES };
}

const label = (key: Key): string => (typeof key === 'string' ? key : `#${key}`);
const standardType = (type: Key): string | undefined =>
  typeof type === 'number' ? TYPES[type] : undefined;

export function describeResource({ type, name }: ResourceLeaf): string {
  return `${standardType(type) ?? label(type)} ${label(name)}`;
}

/** The largest are the ones that can hide something, so they are kept and looked into first. */
export async function listResources(source: ByteSource, all: ResourceLeaf[]): Promise<Resource[]> {
  const largest = all.toSorted((a, b) => b.size - a.size).slice(0, MAX_LISTED_RESOURCES);
  const freeForm = largest.filter(({ type }) => type === RAW_DATA || !standardType(type));
  const contents = new Map<ResourceLeaf, string>();
  for (const leaf of freeForm.filter(({ size }) => size > 0).slice(0, MAX_SNIFFED_RESOURCES)) {
    contents.set(leaf, await describeContent(source, leaf));
  }
  const kept = new Set(largest);
  return all
    .filter((leaf) => kept.has(leaf))
    .map((leaf) => ({
      ...leaf,
      type: standardType(leaf.type) ?? label(leaf.type),
      name: label(leaf.name),
      content: contents.get(leaf) ?? null,
    }));
}
