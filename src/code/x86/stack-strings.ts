// Strings that a block of code builds on the stack, piece by piece, so that the file does not hold them.
import { isStackRegister, wholeRegister, type Instruction, type Operand } from './decoder.ts';

/** Fewer printable characters than this are often only numbers. */
const MIN_CHARACTERS = 9;
const MIN_SHOWN_CHARACTERS = 6;
const TEXTS = new RegExp(
  `[ -~]{${MIN_SHOWN_CHARACTERS},}|(?:[ -~]\\0){${MIN_SHOWN_CHARACTERS},}`,
  'g',
);

function textOf({ value }: Operand, size: number): string {
  const number = BigInt(value);
  return String.fromCharCode(
    ...Array.from({ length: size }, (_, i) => Number((number >> BigInt(8 * i)) & 255n)),
  );
}

const printableIn = (piece: string): number =>
  /^[\t-\r -~]+$/.test(piece)
    ? piece.length
    : /^(?:[\t-\r -~]\0)+$/.test(piece)
      ? piece.length / 2
      : 0;

/** `places` are the instructions that write. Null where they write too little text. */
export function stackStringsIn(
  instructions: Instruction[],
): { texts: string[]; places: number[] } | null {
  const loaded: (Operand | undefined)[] = [];
  const writes: { base: number; offset: number; piece: string; at: number }[] = [];
  for (const { address, mnemonic, operands } of instructions) {
    const [to, from] = operands;
    if (to?.kind === 'register') {
      // A number of eight bytes can only be stored through a register.
      const isWide = mnemonic === 'mov' && from.kind === 'number' && from.size === 8;
      loaded[wholeRegister(to.register) + 1] = isWide ? from : undefined;
    } else if (mnemonic === 'mov' && to.kind === 'memory' && isStackRegister(to.register)) {
      const number = from.kind === 'number' ? from : loaded[wholeRegister(from.register) + 1];
      if (!number || number.value === 0) continue;
      const piece = textOf(number, number.size);
      writes.push({ base: to.register, offset: Number(to.value), piece, at: address });
    }
  }
  if (writes.reduce((sum, { piece }) => sum + printableIn(piece), 0) < MIN_CHARACTERS) return null;
  let [stack, end] = ['', NaN];
  for (const { offset, piece } of writes.toSorted(
    (a, b) => a.base - b.base || a.offset - b.offset,
  )) {
    const overlap = end - offset;
    stack += overlap >= 0 && overlap <= piece.length ? piece.slice(overlap) : `\0\0\0${piece}`;
    end = offset + piece.length;
  }
  const texts = Array.from(stack.matchAll(TEXTS), ([text]) => text.replaceAll('\0', ''));
  return { texts, places: writes.map(({ at }) => at) };
}
