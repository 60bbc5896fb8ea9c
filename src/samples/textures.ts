// Filler that looks like a program's parts in a picture. Whole numbers only, so that every browser
// builds the very bytes that were signed.
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';
import { ascii, words } from './writer/build-pe.ts';

/** The processor's breakpoint: a program that reaches one stops there. */
const TRAP = 0xcc;
const BLOCK_BYTES = 16;
/** The bytes that are commonest in x64 code. */
const COMMON_BYTES = [0x00, 0x00, 0x00, 0x48, 0x48, 0x8b, 0x89, 0x24, 0xff, 0x0f, 0x4c, 0x8d, 0x85];
const SEED = 1;

export const INERT_NOTICE =
  'This is a Bytelens training sample. It holds no code and does nothing.';

function dice(): (sides: number) => number {
  const generator = mersenne(SEED);
  return (sides) => uniformInt(generator, 0, sides - 1);
}

export function traps(size: number): Uint8Array {
  return new Uint8Array(size).fill(TRAP);
}

/** Like compressed data. */
export function noise(size: number): Uint8Array {
  const roll = dice();
  return new Uint8Array(size).map(() => roll(256));
}

/** Random bytes about as frequent as in machine code, with padding as between functions. */
export function codeGrain(size: number): Uint8Array {
  const roll = dice();
  const bytes = new Uint8Array(size).map(() =>
    roll(2) === 0 ? COMMON_BYTES[roll(COMMON_BYTES.length)] : roll(256),
  );
  for (let at = 0; at < size; at += BLOCK_BYTES * (1 + roll(24))) {
    bytes.fill(TRAP, at, at + 1 + roll(BLOCK_BYTES));
  }
  return bytes;
}

export function prose(size: number): Uint8Array {
  return ascii(`${INERT_NOTICE}\0`.repeat(Math.floor(size / (INERT_NOTICE.length + 1))));
}

/** Rising addresses, whose columns show as stripes. */
export function addressTable(size: number): Uint8Array {
  const addresses = Array.from({ length: size / 4 }, (_, i) => 0x1000 + 52 * i);
  return words(4, addresses);
}

/** A magnifying glass, drawn taller than wide for a picture that squeezes its rows. */
export function lens(width: number, rows: number): Uint8Array {
  const radius = Math.floor(rows / 4);
  return new Uint8Array(width * rows).map((_, i) => {
    const x = (i % width) - (width >> 1);
    const y = Math.floor(((Math.floor(i / width) - Math.floor(rows * 0.4)) * 2) / 3);
    const distance = x * x + y * y;
    if (distance < (radius - 5) ** 2) return 96;
    const isHandle = Math.abs(x - y) < 5 && x > 0 && x < 1.5 * radius;
    return distance < radius ** 2 || isHandle ? 255 : 0;
  });
}
