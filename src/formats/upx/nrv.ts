// Unpacks NRV2B, NRV2D and NRV2E: runs of literal bytes and copies of earlier output, steered by 32-bit words.
import { DamageError } from '../../bytes/damage.ts';

export type NrvVariant = 'b' | 'd' | 'e';

const END_MARK = 0xffff_ffff;
const SAME_DISTANCE = 2;
/** A copy from further back than this is one byte longer. */
const FAR = { b: 0xd00, d: 0x500, e: 0x500 };

class Bits {
  private word = 0;
  private left = 0;
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  byte(): number {
    if (this.at >= this.bytes.length) throw new DamageError('bad-compression');
    return this.bytes[this.at++];
  }

  bit(): number {
    if (this.left === 0) {
      this.word = this.byte() | (this.byte() << 8) | (this.byte() << 16) | (this.byte() << 24);
      this.left = 32;
    }
    return (this.word >>> --this.left) & 1;
  }

  /** Each digit is followed by a bit that says whether it was the last. */
  number(): number {
    let value = 1;
    do value = 2 * value + this.bit();
    while (!this.bit());
    return value;
  }

  /** The same, with two digits between those bits. */
  denseNumber(): number {
    let value = 2 + this.bit();
    while (!this.bit()) value = 2 * (2 * (value - 1) + this.bit()) + this.bit();
    return value;
  }
}

function lengthOf(bits: Bits, variant: NrvVariant, first: number): number {
  if (variant !== 'e') return 2 * first + bits.bit() || bits.number() + 2;
  if (first) return 1 + bits.bit();
  return bits.bit() ? 3 + bits.bit() : bits.number() + 3;
}

export function unpackNrv(packed: Uint8Array, size: number, variant: NrvVariant): Uint8Array {
  const [bits, output] = [new Bits(packed), new Uint8Array(size)];
  for (let at = 0, distance = 1; ;) {
    while (bits.bit()) output[at++] = bits.byte();
    const high = variant === 'b' ? bits.number() : bits.denseNumber();
    const coded = high === SAME_DISTANCE ? null : (high - 3) * 256 + bits.byte();
    if (coded === END_MARK && at === size) return output;
    // In the later variants, a new distance carries the length's first bit.
    const carriesBit = coded !== null && variant !== 'b';
    if (coded !== null) distance = (carriesBit ? Math.floor(coded / 2) : coded) + 1;
    const first = carriesBit ? 1 - (coded % 2) : bits.bit();
    const end = at + 1 + lengthOf(bits, variant, first) + Number(distance > FAR[variant]);
    if (!(distance <= at && end <= size)) throw new DamageError('bad-compression');
    for (; at < end; at++) output[at] = output[at - distance];
  }
}
