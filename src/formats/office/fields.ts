// Reads little-endian fields one after another from bytes in memory.
import { asText, viewOf } from '../../bytes/bytes.ts';
import { DamageError } from '../../bytes/reader.ts';

const utf16 = new TextDecoder('utf-16le');
export const wideText = (bytes: Uint8Array): string => utf16.decode(bytes);

export class Fields {
  private readonly view: DataView;

  constructor(
    private readonly bytes: Uint8Array,
    public at = 0,
  ) {
    this.view = viewOf(bytes);
  }

  get left(): number {
    return this.bytes.length - this.at;
  }

  /** Returns where the skipped bytes start. */
  skip(length: number): number {
    if (length > this.left) throw new DamageError('has a record that is cut short');
    return (this.at += length) - length;
  }

  take(length: number): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.at);
  }

  /** Fewer bytes where they end early. */
  upTo(length: number): Uint8Array {
    return this.take(Math.min(length, this.left));
  }

  u8(): number {
    return this.bytes[this.skip(1)];
  }

  u16(): number {
    return this.view.getUint16(this.skip(2), true);
  }

  u32(): number {
    return this.view.getUint32(this.skip(4), true);
  }

  f64(): number {
    return this.view.getFloat64(this.skip(8), true);
  }

  wide(characters: number): string {
    return wideText(this.take(2 * characters));
  }

  zeroEnded(): string {
    const end = this.bytes.indexOf(0, this.at);
    return asText(this.take(end < 0 ? Infinity : end + 1 - this.at)).slice(0, -1);
  }
}
