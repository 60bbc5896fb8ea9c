// Reads bytes field by field, and says so if they break off.
import { asText, viewOf, wideText } from './bytes.ts';
import { DamageError } from './damage.ts';

export class Cursor {
  private readonly view: DataView;

  constructor(
    private readonly data: Uint8Array,
    public offset = 0,
    private readonly littleEndian = true,
  ) {
    this.view = viewOf(data);
  }

  get left(): number {
    return this.data.length - this.offset;
  }

  bytes(length: number): Uint8Array {
    return this.data.subarray(this.skip(length), this.offset);
  }

  /** Fewer bytes where they end early. */
  upTo(length: number): Uint8Array {
    return this.bytes(Math.min(length, this.left));
  }

  uint8(): number {
    return this.data[this.skip(1)];
  }

  uint16(): number {
    return this.view.getUint16(this.skip(2), this.littleEndian);
  }

  uint32(): number {
    return this.view.getUint32(this.skip(4), this.littleEndian);
  }

  uint64(): number {
    return Number(this.view.getBigUint64(this.skip(8), this.littleEndian));
  }

  float64(): number {
    return this.view.getFloat64(this.skip(8), this.littleEndian);
  }

  wide(characters: number): string {
    return wideText(this.bytes(2 * characters));
  }

  zeroEnded(): string {
    const end = this.data.indexOf(0, this.offset);
    return asText(this.bytes(end < 0 ? Infinity : end + 1 - this.offset)).slice(0, -1);
  }

  /** Returns the offset from before the skip. */
  skip(length: number): number {
    if (length < 0 || length > this.left) throw new DamageError('too-short');
    return (this.offset += length) - length;
  }
}
