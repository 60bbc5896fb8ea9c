// Where the indirect jump of a `switch` can go, in the forms that MSVC, GCC, Clang and Go write.
import { MAX_TABLE_ENTRIES } from '../limits.ts';
import { wholeRegister, type Instruction, type Operand } from './decoder.ts';
import type { Memory } from './memory.ts';
import type { Registers } from './trace.ts';

/** How many instructions before the jump are looked at, and how far from it a case can lie. */
const [RECENT, REACH] = [12, 0x4_0000];

const indexedIn = ({ operands }: Instruction): Operand | undefined =>
  operands.find(({ kind, scale }) => kind === 'memory' && scale >= 4);

/** `instructions` end with the jump. */
export function casesOf(
  instructions: Instruction[],
  registers: Registers,
  memory: Memory,
): number[] {
  const recent = instructions.slice(-RECENT);
  const jump = recent.at(-1)!;
  const load =
    jump.operands[0].kind === 'register'
      ? recent.findLast((one) => one.mnemonic !== 'lea' && indexedIn(one))
      : jump;
  const entry = load && indexedIn(load);
  if (!entry) return [];
  const setsBase = ({ mnemonic, operands: [to] }: Instruction): boolean =>
    mnemonic === 'lea' && wholeRegister(to.register) === wholeRegister(entry.register);
  const set = recent.findLast(setsBase) ?? registers[wholeRegister(entry.register)];
  const base = set?.mnemonic === 'lea' ? set.operands[1].address : undefined;
  const table =
    entry.register === 0
      ? entry.address
      : base !== undefined
        ? base + Number(entry.value)
        : undefined;
  if (table === undefined) return [];

  const highest = recent.findLast(({ mnemonic }) => mnemonic === 'cmp')?.operands[1];
  const count = highest?.kind === 'number' ? Number(highest.value) + 1 : Infinity;
  const cases: number[] = [];
  for (let i = 0; i < Math.min(count, MAX_TABLE_ENTRIES); i++) {
    const at = table + i * entry.scale;
    // In 64-bit code, an entry of four bytes counts from the base.
    const target =
      entry.scale === memory.pointerBytes
        ? memory.pointerAt(at)
        : (base ?? 0) + (memory.uint(at) | 0);
    if (target === undefined || Math.abs(target - jump.address) > REACH) break;
    if (!memory.codeSectionAt(target)) break;
    // The next function's table often lies right behind this one.
    if (!memory.unwindTable.separates(jump.address, target)) cases.push(target);
    else if (count === Infinity) break;
  }
  return cases;
}
