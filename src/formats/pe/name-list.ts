// Collects a table's names in bulk, within a limit.
import { DamageError } from '../../bytes/damage.ts';
import { MAX_NAMES_BYTES } from './limits.ts';
import { utf8, type Cut, MAX_NAME_BYTES } from '../../bytes/reader.ts';

const BUFFER_BYTES = 8 * MAX_NAME_BYTES;

/** Gathers a table's names as bytes. Decoding each on its own would take most of the parser's time. */
export class NameList {
  private readonly buffer = new Uint8Array(BUFFER_BYTES);
  private used = 0;
  private room = MAX_NAMES_BYTES;
  private readonly names: string[] = [];
  /** All that were ever added. */
  count = 0;

  /** Adds the name that starts there and ends at a zero. */
  readonly copy: Cut<void> = (page, start, most) => {
    if (this.used + most >= BUFFER_BYTES) this.decode();
    const { buffer } = this;
    const end = Math.min(start + most, page.length);
    let at = start;
    let used = this.used;
    while (at < end && (buffer[used] = page[at]) !== 0) {
      at++;
      used++;
    }
    if (at >= end && end < start + most) throw new DamageError('past-the-end');
    if ((this.room -= at - start) < 0) {
      throw new DamageError('too-large');
    }
    buffer[used] = 0;
    this.used = used + 1;
    this.count++;
  };

  push(name: string): void {
    this.decode();
    this.names.push(name);
    this.count++;
  }

  /** The names since the last call. */
  take(): string[] {
    this.decode();
    return this.names.splice(0);
  }

  private decode(): void {
    if (this.used === 0) return;
    this.names.push(...utf8.decode(this.buffer.subarray(0, this.used - 1)).split('\0'));
    this.used = 0;
  }
}
