// UPX makes the targets of calls and jumps absolute, so that they repeat and pack better. This undoes that.
import { viewOf } from '../../bytes/bytes.ts';

const [CALL, JUMP, TWO_BYTE_OPCODE] = [0xe8, 0xe9, 0x0f];

interface Filter {
  opcodes: number[];
  isBigEndian: boolean;
  /** Only targets that start with the header's mark were changed. */
  isMarked?: boolean;
  hasConditionalJumps?: boolean;
}

const threeFrom = (first: number, filter: Omit<Filter, 'opcodes'>): [number, Filter][] =>
  [[CALL], [JUMP], [CALL, JUMP]].map((opcodes, i) => [first + i, { ...filter, opcodes }]);

const MARKED = { opcodes: [CALL, JUMP], isBigEndian: true, isMarked: true };

export const FILTERS = new Map<number, Filter>([
  [0, { opcodes: [], isBigEndian: false }],
  ...threeFrom(0x11, { isBigEndian: false }),
  ...threeFrom(0x14, { isBigEndian: true }),
  ...threeFrom(0x24, MARKED),
  [0x36, MARKED],
  [0x46, MARKED],
  [0x49, { ...MARKED, hasConditionalJumps: true }],
]);

/** `base` is where `code` starts in the unpacked image. */
export function unfilter(code: Uint8Array, base: number, filter: Filter, mark: number): void {
  const { opcodes, isBigEndian, isMarked, hasConditionalJumps } = filter;
  const view = viewOf(code);
  const [first, second = first] = opcodes;
  const added = base + (isMarked ? mark << 24 : 0);
  for (let at = 0, afterLast = 0; at < code.length - 5; at++) {
    const opcode = code[at];
    const isConditional =
      hasConditionalJumps &&
      opcode >> 4 === 8 &&
      at !== afterLast &&
      code[at - 1] === TWO_BYTE_OPCODE;
    if (
      (opcode !== first && opcode !== second && !isConditional) ||
      (isMarked && code[at + 1] !== mark)
    )
      continue;
    view.setUint32(at + 1, view.getUint32(at + 1, !isBigEndian) - (at + 1) - added, true);
    at += 4;
    afterLast = at + 1;
  }
}
