// The sectors of a compound file, and the chains that string them into streams ([MS-CFB] 2.1 to 2.5).
import type { ByteSource } from './byte-source.ts';
import { viewOf } from './bytes.ts';
import { DamageError } from './damage.ts';

/** Numbers above this one are marks, such as "end of chain". */
export const LAST_SECTOR = 0xfffffffa;
/** The marks of sectors that hold the table itself, and its index. */
const TABLE_MARKS = [0xfffffffc, 0xfffffffd];

/** Equal sectors in a source. `start` is the offset of sector 0. */
export interface Sectors {
  source: ByteSource;
  start: number;
  sectorBytes: number;
}

/** The given sectors as one source. Neighbours are fetched in a single read. */
export function joinSectors(
  { source, start, sectorBytes }: Sectors,
  chain: ArrayLike<number>,
  size = chain.length * sectorBytes,
): ByteSource {
  return {
    size,
    async read(offset, length) {
      const bytes = new Uint8Array(Math.max(0, Math.min(length, size - offset)));
      for (let done = 0; done < bytes.length;) {
        const first = Math.floor((offset + done) / sectorBytes);
        const skipped = (offset + done) % sectorBytes;
        const left = bytes.length - done;
        let count = 1;
        while (
          count * sectorBytes < skipped + left &&
          chain[first + count] === chain[first] + count
        )
          count++;
        const wanted = Math.min(left, count * sectorBytes - skipped);
        const run = await source.read(start + chain[first] * sectorBytes + skipped, wanted);
        if (run.length < wanted) throw new DamageError('past-the-end');
        bytes.set(run, done);
        done += wanted;
      }
      return bytes;
    },
  };
}

export async function sectorNumbers(source: ByteSource): Promise<Uint32Array> {
  const view = viewOf(await source.read(0, source.size));
  const numbers = new Uint32Array(Math.floor(view.byteLength / 4));
  for (let i = 0; i < numbers.length; i++) numbers[i] = view.getUint32(4 * i, true);
  return numbers;
}

/** An allocation table. It hands each sector out once, so no loop or shared chain multiplies work. */
export class Allocation {
  private readonly taken: Uint8Array;

  constructor(
    private readonly sectors: Sectors,
    private readonly next: Uint32Array,
  ) {
    this.taken = new Uint8Array(next.length);
  }

  /** Where the last sector in use ends. An end mark alone is no use: some writers pad with it. */
  end(): number {
    let last = this.taken.lastIndexOf(1);
    this.next.forEach((next, sector) => {
      if (next < this.next.length) last = Math.max(last, sector, next);
      else if (TABLE_MARKS.includes(next)) last = Math.max(last, sector);
    });
    return this.sectors.start + (last + 1) * this.sectors.sectorBytes;
  }

  /** The chain from `first`: `size` bytes of it, or all up to its end mark. */
  take(first: number, size?: number): ByteSource {
    const { source, start, sectorBytes } = this.sectors;
    const wanted = size ?? Infinity;
    const chain: number[] = [];
    for (let at = first; chain.length * sectorBytes < wanted; at = this.next[at]) {
      if (at > LAST_SECTOR && size === undefined) break;
      if (at > LAST_SECTOR) throw new DamageError('too-short');
      // Some writers do not pad the last sector.
      const used = Math.min(sectorBytes, wanted - chain.length * sectorBytes);
      if (at >= this.next.length || start + at * sectorBytes + used > source.size) {
        throw new DamageError('past-the-end');
      }
      if (this.taken[at]) throw new DamageError('overlapping');
      this.taken[at] = 1;
      chain.push(at);
    }
    return joinSectors(this.sectors, Uint32Array.from(chain), size);
  }
}
