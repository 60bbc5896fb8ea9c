// Reads and lists the resource tree.
import { wideText } from '../../../bytes/bytes.ts';
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { formatCount } from '../../../common/format.ts';
import { Image } from '../image.ts';
import type { PeLayout } from '../parse.ts';
import { DamageError, Reader } from '../../../bytes/reader.ts';
import {
  DIRECTORY_BYTES,
  ENTRY_BYTES,
  entryCount,
  HIGH_BIT,
  MANIFEST,
  RAW_DATA,
  VERSION_INFO,
  type Key,
} from '../resource-format.ts';
import { Probe } from '../stubs/probe.ts';
import { describeContent } from './content.ts';
import type { Resource } from './evidence.ts';
import {
  MAX_LISTED_RESOURCES,
  MAX_RESOURCE_ENTRIES,
  MAX_RESOURCE_NAME_CHARACTERS,
  MAX_SNIFFED_RESOURCES,
} from './limits.ts';

// prettier-ignore
const TYPES: Partial<Record<number, string>> = {
  1: 'Cursor', 2: 'Bitmap', 3: 'Icon', 4: 'Menu', 5: 'Dialog', 6: 'Strings', 7: 'Font list',
  8: 'Font', 9: 'Shortcut keys', [RAW_DATA]: 'Raw data', 11: 'Messages', 12: 'Cursor group',
  14: 'Icon group', [VERSION_INFO]: 'Version', 21: 'Animated cursor', 22: 'Animated icon',
  23: 'HTML', [MANIFEST]: 'Manifest',
};
/** Type, name and language. */
const LEVELS = 3;

export interface ResourceLeaf extends Pick<Resource, 'language' | 'offset' | 'size'> {
  type: Key;
  name: Key;
}

class ResourceTree {
  readonly leaves: ResourceLeaf[] = [];
  skipped = 0;
  entries = 0;

  constructor(
    private readonly image: Image,
    private readonly root: number,
    /** From the root to the end of its section. */
    private readonly room: number,
    private readonly fileSize: number,
  ) {}

  /** The fixed depth ends any cycle, and the ceiling on entries any fan-out. */
  async walk(at: number, path: Key[]): Promise<void> {
    const directory = await this.view(at, DIRECTORY_BYTES);
    const count = entryCount(directory);
    for (let i = 0; i < count && ++this.entries <= MAX_RESOURCE_ENTRIES; i++) {
      const entry = await this.view(at + DIRECTORY_BYTES + i * ENTRY_BYTES, ENTRY_BYTES);
      try {
        await this.follow(entry, path);
      } catch (error) {
        if (!(error instanceof DamageError)) throw error;
        this.skipped++;
      }
    }
  }

  private async follow(entry: DataView, above: Key[]): Promise<void> {
    const path = [...above, await this.key(entry.getUint32(0, true))];
    const target = entry.getUint32(4, true);
    const [isDirectory, isLastLevel] = [target >= HIGH_BIT, path.length === LEVELS];
    if (isDirectory === isLastLevel) throw new DamageError('has the wrong depth');
    if (isDirectory) return this.walk(target - HIGH_BIT, path);

    const leaf = await this.view(target, ENTRY_BYTES);
    // The data itself may lie in any section, as it does in packed files.
    const offset = this.image.locate(leaf.getUint32(0, true));
    const size = leaf.getUint32(4, true);
    if (typeof offset !== 'number' || offset + size > this.fileSize) {
      throw new DamageError('points outside the file');
    }
    const [type, name, language] = path;
    this.leaves.push({ type, name, language: Number(language) >>> 0, offset, size });
  }

  private async key(field: number): Promise<Key> {
    if (field < HIGH_BIT) return field;
    const length = (await this.view(field - HIGH_BIT, 2)).getUint16(0, true);
    const kept = Math.min(length, MAX_RESOURCE_NAME_CHARACTERS);
    return wideText(await this.view(field - HIGH_BIT + 2, 2 * kept));
  }

  private async view(at: number, length: number): Promise<DataView> {
    if (at + length > this.room) throw new DamageError('points outside its section');
    return this.image.view(this.root + at, length);
  }
}

export async function readResources(
  source: ByteSource,
  layout: PeLayout,
  notes: string[],
): Promise<{ leaves: ResourceLeaf[]; isCut: boolean }> {
  const root = layout.directories.resource?.address;
  if (root === undefined) return { leaves: [], isCut: false };
  const image = new Image(new Reader(source), layout.sections);
  const section = new Probe(source, layout).sectionAt(root);
  const end = section ? section.virtualAddress + section.rawSize : layout.optional.SizeOfHeaders;
  const tree = new ResourceTree(image, root, end - root, source.size);
  try {
    await tree.walk(0, []);
  } catch (error) {
    if (!(error instanceof DamageError)) throw error;
    notes.push(`The resource table ${error.message}, so its list is incomplete.`);
  }
  if (tree.skipped > 0) {
    const count = formatCount(tree.skipped);
    notes.push(
      `Resource entries that are damaged, or point to nothing stored, were skipped: ${count}.`,
    );
  }
  if (tree.entries > MAX_RESOURCE_ENTRIES) {
    notes.push(`Only the first ${formatCount(MAX_RESOURCE_ENTRIES)} resource entries were read.`);
  }
  if (tree.leaves.length > MAX_LISTED_RESOURCES) {
    const counts = `${formatCount(MAX_LISTED_RESOURCES)} of ${formatCount(tree.leaves.length)}`;
    notes.push(`Only the largest ${counts} resources are listed.`);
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
