// A part of a program as it lies in memory, read and written by address.
import { viewOf } from '../../bytes/bytes.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { DamageError } from '../../bytes/damage.ts';

export class Memory {
  private readonly view: DataView;

  constructor(
    readonly bytes: Uint8Array,
    readonly start: number,
  ) {
    this.view = viewOf(bytes);
  }

  at(address: number): Cursor {
    return new Cursor(this.bytes, this.offsetOf(address, 0));
  }

  put(address: number, bytes: Uint8Array): void {
    this.bytes.set(bytes, this.offsetOf(address, bytes.length));
  }

  putNumber(address: number, width: number, value: number | bigint): void {
    const offset = this.offsetOf(address, width);
    if (width === 8) this.view.setBigUint64(offset, BigInt(value), true);
    else if (width === 4)
      this.view.setUint32(offset, Number(BigInt.asUintN(32, BigInt(value))), true);
    else this.view.setUint16(offset, Number(value), true);
  }

  private offsetOf(address: number, length: number): number {
    const offset = address - this.start;
    if (offset < 0 || offset + length > this.bytes.length) throw new DamageError('bad-pointer');
    return offset;
  }
}
