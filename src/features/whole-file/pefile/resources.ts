// A resource walk of its own, because the model needs exactly the warnings that pefile gives.
import { magic, startsWith } from '../../../bytes/bytes.ts';
import { fieldsOf, type PefileImage } from './image.ts';

const DIRECTORY_BYTES = 16;
const ENTRY_BYTES = 8;
const DATA_ENTRY_BYTES = 16;
const MAX_DEPTH = 32;
const MAX_DIRECTORY_ENTRIES = 4096;
const MAX_ENTRIES = 0x8000;
const HIGH_BIT = 0x8000_0000;
const STRING_TYPE = 6;
const VERSION_TYPE = 16;
const VERSION_HEADER_BYTES = 6;
const VERSION_KEY = magic([...'VS_VERSION_INFO\0'].map((letter) => `${letter}\0`).join(''));

class ResourceWalk {
  private entries = 0;
  private bytes = 0;
  hasVersion = false;

  constructor(
    private readonly image: PefileImage,
    private readonly root: number,
  ) {}

  /** `path` holds the RVAs of the directories down to this one. Returns false if it is unreadable. */
  async directory(path: number[], type?: number): Promise<boolean> {
    const { image, root } = this;
    const count = await this.countEntries(path);
    if (count === null) return false;
    for (let i = 0; i < count; i++) {
      if (this.bytes > image.size) image.warn('resourcesOverlap');
      const rva = path[path.length - 1] + DIRECTORY_BYTES + i * ENTRY_BYTES;
      const entry = image.locate(rva) && (await image.structure(rva, ENTRY_BYTES, 'corruptHeader'));
      if (!entry) break;
      const [name, pointer] = fieldsOf(entry);
      const target = root + (pointer % HIGH_BIT);
      const isRead =
        pointer < HIGH_BIT
          ? await this.data(target, path.length === 3 ? type : undefined)
          : !path.includes(target) && (await this.directory([...path, target], type ?? name));
      if (!isRead) break;
    }
    return true;
  }

  private async countEntries(path: number[]): Promise<number | null> {
    const { image } = this;
    if (path.length - 1 > MAX_DEPTH) return image.warn('resourcesTooDeep');
    const rva = path[path.length - 1];
    const view = await image.structure(rva, DIRECTORY_BYTES, 'resourcesUnmapped');
    if (!view) return image.locate(rva) && image.warn('resourceDirectoryCut');
    const count = view.getUint16(12, true) + view.getUint16(14, true);
    if (count > MAX_DIRECTORY_ENTRIES) return image.warn('resourceDirectoryTooLong');
    return (this.entries += count) > MAX_ENTRIES ? image.warn('tooManyResources') : count;
  }

  private async data(entryRva: number, type?: number): Promise<boolean> {
    const { image } = this;
    const entry = await image.structure(entryRva, DATA_ENTRY_BYTES, 'resourceDataUnmapped');
    if (!entry) return false;
    const [rva, size] = fieldsOf(entry);
    this.bytes += size;
    if (type === STRING_TYPE && !image.locate(rva)) image.warn('stringResourceUnmapped');
    if (type === VERSION_TYPE) await this.version(rva, size);
    return true;
  }

  private async version(rva: number, size: number): Promise<unknown> {
    const { image } = this;
    const place = image.locate(rva);
    if (!place) return image.warn('versionUnmapped');
    if (Math.min(size, image.size - place.offset) < VERSION_HEADER_BYTES) {
      return image.warn('corruptHeader');
    }
    const key = await image.bytes(rva + VERSION_HEADER_BYTES, VERSION_KEY.length);
    if (!key || !startsWith(key, VERSION_KEY)) return image.warn('invalidVersion');
    this.hasVersion = true;
  }
}

/** Returns whether there is version information. */
export async function walkResources(image: PefileImage, rva: number): Promise<boolean> {
  const walk = new ResourceWalk(image, rva);
  await walk.directory([rva]);
  return walk.hasVersion;
}
