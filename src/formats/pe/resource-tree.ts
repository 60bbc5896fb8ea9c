// The one walk of the resource tree, which lists every resource or looks for one.
import { wideText } from '../../bytes/bytes.ts';
import type { ByteRange } from '../../bytes/byte-source.ts';
import { DamageError } from '../../bytes/damage.ts';
import { MAX_RESOURCE_ENTRIES, MAX_RESOURCE_NAME_CHARACTERS } from './evidence/limits.ts';
import type { Image } from './image.ts';
import type { Key } from './resource-format.ts';

const DIRECTORY_BYTES = 16;
const ENTRY_BYTES = 8;
/** Marks an entry's key as a name, and its target as a further directory. */
const HIGH_BIT = 0x8000_0000;
/** Type, name and language. */
const LEVELS = 3;

export interface ResourceLeaf extends ByteRange {
  type: Key;
  name: Key;
  language: number;
}

export interface WalkOptions {
  /** A type, and perhaps a name. The walk then ends at the first resource that has them. */
  wanted?: Key[];
  /** From the root to the end of its section. Entries beyond that are skipped. */
  room?: number;
  /** Resources that end beyond that are skipped. */
  fileSize?: number;
  /** Told of each resource, also of one that is not in the file. `entry` is counted from the root. */
  onEntry?(resource: { type: Key; entry: number; address: number; size: number }): void;
}

export class ResourceTree {
  readonly leaves: ResourceLeaf[] = [];
  skipped = 0;
  entries = 0;
  /** How far from the root the tree's own bytes go. */
  reach = 0;

  constructor(
    private readonly image: Image,
    private readonly root: number,
    private readonly options: WalkOptions,
  ) {}

  /** The fixed depth ends any cycle, and the ceiling on entries any fan-out. */
  async walk(at = 0, path: Key[] = []): Promise<void> {
    const directory = await this.view(at, DIRECTORY_BYTES);
    // Those with names and those with numbers.
    const count = directory.getUint16(12, true) + directory.getUint16(14, true);
    for (let i = 0; i < count && ++this.entries <= MAX_RESOURCE_ENTRIES; i++) {
      const entry = await this.view(at + DIRECTORY_BYTES + i * ENTRY_BYTES, ENTRY_BYTES);
      try {
        await this.follow(entry, path);
      } catch (error) {
        if (!(error instanceof DamageError)) throw error;
        this.skipped++;
      }
      if (this.options.wanted && this.leaves.length > 0) return;
    }
  }

  private async follow(entry: DataView, above: Key[]): Promise<void> {
    const key = await this.key(entry.getUint32(0, true), this.options.wanted?.[above.length]);
    if (key === null) return;
    const path = [...above, key];
    const target = entry.getUint32(4, true);
    const [isDirectory, isLastLevel] = [target >= HIGH_BIT, path.length === LEVELS];
    if (isDirectory === isLastLevel) throw new DamageError('invalid');
    if (isDirectory) return this.walk(target - HIGH_BIT, path);

    const leaf = await this.view(target, ENTRY_BYTES);
    // The data itself may lie in any section, as it does in packed files.
    const [address, size] = [leaf.getUint32(0, true), leaf.getUint32(4, true)];
    this.reach = Math.max(this.reach, target + DIRECTORY_BYTES);
    this.options.onEntry?.({ type: path[0], entry: target, address, size });
    const offset = this.image.locate(address);
    if (typeof offset !== 'number' || offset + size > (this.options.fileSize ?? Infinity)) {
      throw new DamageError('past-the-end');
    }
    const [type, name, language] = path;
    this.leaves.push({ type, name, language: Number(language) >>> 0, offset, size });
  }

  /** Null if it is not the wanted one. A name is only read if it may be. */
  private async key(field: number, wanted?: Key): Promise<Key | null> {
    if (field < HIGH_BIT) return wanted === undefined || wanted === field ? field : null;
    if (typeof wanted === 'number') return null;
    const length = (await this.view(field - HIGH_BIT, 2)).getUint16(0, true);
    if (wanted !== undefined && wanted.length !== length) return null;
    const kept = Math.min(length, MAX_RESOURCE_NAME_CHARACTERS);
    const name = wideText(await this.view(field - HIGH_BIT + 2, 2 * kept));
    return wanted === undefined || wanted === name ? name : null;
  }

  private async view(at: number, length: number): Promise<DataView> {
    if (at + length > (this.options.room ?? Infinity)) {
      throw new DamageError('bad-pointer');
    }
    this.reach = Math.max(this.reach, at + length);
    return this.image.view(this.root + at, length);
  }
}
