// The table in which a 64-bit program gives the start and the end of most of its functions.
import { bisectRight } from 'd3-array';
import type { PeLayout } from '../../formats/pe/parse.ts';
import { MAX_FUNCTIONS } from '../limits.ts';

const ENTRY_BYTES = 12;
/** Such an entry describes a further piece of another function. */
const CHAINED = 4 << 3;

interface Loaded {
  bytes: Uint8Array;
  uint(address: number, width?: number): number;
}

export class UnwindTable {
  /** In the order of their addresses, as Windows requires. */
  readonly starts: number[] = [];
  private readonly ends: number[] = [];

  constructor({ directories: { exception }, format }: PeLayout, memory: Loaded) {
    if (!exception || format !== 'PE32+') return;
    const end = Math.min(exception.address + exception.size, memory.bytes.length);
    for (let at = exception.address; at < end; at += ENTRY_BYTES) {
      if (memory.uint(memory.uint(at + 8), 1) & CHAINED) continue;
      this.starts.push(memory.uint(at));
      if (this.ends.push(memory.uint(at + 4)) >= MAX_FUNCTIONS) return;
    }
  }

  /** Whether the table puts two addresses in different functions. */
  separates(one: number, other: number): boolean {
    const [first, second] = [this.entryAt(one), this.entryAt(other)];
    return first !== undefined && second !== undefined && first !== second;
  }

  private entryAt(address: number): number | undefined {
    const index = bisectRight(this.starts, address) - 1;
    return address < this.ends[index] ? index : undefined;
  }
}
