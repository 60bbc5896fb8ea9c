// The features of native code: those of an instruction, of a block and of a function.
import { MAX_HOPS, MIN_STRING_CHARACTERS } from '../limits.ts';
import { formsOf, libraryName, type Visitor } from '../program.ts';
import { isStackPointer, isStackRegister, type Instruction, type Operand } from './decoder.ts';
import type { Memory } from './memory.ts';
import { stackStringsIn } from './stack-strings.ts';
import type { CodeTables } from './tables.ts';
import type { Block } from './trace.ts';

const XORS = new Set(['xor', 'xorpd', 'xorps', 'pxor']);
/** Where a thread finds its process's environment block. */
const PEB_POINTER = { fs: 0x30, gs: 0x60 };
/** A compiler may add a small number where it would otherwise use an offset. */
const MAX_STRUCTURE_BYTES = 0x1_0000;
const OPERANDS = [0, 1, 2, 3, 4].map((i) => ({
  number: `operand[${i}].number`,
  offset: `operand[${i}].offset`,
}));

export interface Surroundings {
  memory: Memory;
  isGo: boolean;
  importAt(address: number): ReturnType<CodeTables['imports']['get']>;
}

function both(
  visitor: Visitor,
  kind: 'number' | 'offset',
  i: number,
  value: string | number,
): void {
  visitor.feature(kind, value);
  visitor.feature(OPERANDS[i][kind], value);
}

function visitValue({ mnemonic, operands }: Instruction, i: number, visitor: Visitor): void {
  const { kind, register, index, value, address } = operands[i];
  if (kind === 'number') {
    // What only tidies the stack after a call says nothing.
    if (address !== undefined || (mnemonic === 'add' && isStackPointer(operands[0].register)))
      return;
    both(visitor, 'number', i, value);
    if (mnemonic === 'add' && Number(value) > 0 && Number(value) < MAX_STRUCTURE_BYTES)
      both(visitor, 'offset', i, value);
  } else if (kind !== 'memory') return;
  else if (register === 0 && index === 0) {
    if (address === undefined) both(visitor, 'number', i, Number(value) >>> 0);
  } else if (index !== 0 || !isStackRegister(register)) {
    both(visitor, 'offset', i, value);
    if (mnemonic === 'lea' && index === 0 && address === undefined)
      both(visitor, 'number', i, value);
  }
}

/** The string that an operand leads to, through any pointers. `onData` is told what else it meets. */
function stringOf(
  { address }: Operand,
  memory: Memory,
  onData?: (address: number) => void,
): string | undefined {
  for (let hops = 0; address !== undefined && hops < MAX_HOPS; hops++) {
    const text = memory.stringAt(address);
    if (text) return text;
    onData?.(address);
    address = memory.pointerAt(address);
  }
}

/** Go's strings have no end mark. The next instruction gives the length, or it lies behind a pointer to the string. */
function goStringAt(
  address: number,
  next: Instruction | undefined,
  memory: Memory,
): string | undefined {
  const given = next?.mnemonic === 'mov' && next.operands[1];
  const start = memory.pointerAt(address);
  const length = memory.uint(address + memory.pointerBytes, memory.pointerBytes);
  if (start !== undefined && length >= MIN_STRING_CHARACTERS)
    return memory.textOfLength(start, length);
  if (given && given.kind === 'number' && Number(given.value) >= MIN_STRING_CHARACTERS)
    return memory.textOfLength(address, Number(given.value));
}

/** The string that an instruction uses through one of its operands. */
export function textOf(
  operand: Operand,
  next: Instruction | undefined,
  { memory, isGo }: Surroundings,
  onData?: (address: number) => void,
): string | undefined {
  const [address, ended] = [operand.address!, stringOf(operand, memory, onData)];
  if (!isGo) return ended;
  // In Go, only C's strings and the names for Windows lie between zeros.
  const isAlone = memory.bytes[address - 1] === 0 && memory.stringAt(address) === ended;
  return goStringAt(address, next, memory) ?? (isAlone ? ended : undefined);
}

function visitFlow(
  instruction: Instruction,
  start: number,
  around: Surroundings,
  visitor: Visitor,
): void {
  const { address, size, flow, target, operands } = instruction;
  const { memory } = around;
  const imported = target !== undefined && flow !== 'branch' && around.importAt(target);
  if (imported) {
    const { dll, name } = imported;
    for (const form of name[0] === '#' ? [`${libraryName(dll)}.${name}`] : formsOf(name))
      visitor.feature('api', form);
  }
  const [{ kind, register, index }] = operands;
  if (
    kind === 'branch' &&
    memory.codeSectionAt(target!) &&
    memory.codeSectionAt(target!) !== memory.codeSectionAt(address)
  )
    visitor.feature('characteristic', 'cross section flow');
  if (flow !== 'call') return;
  if (register !== 0 || index !== 0) visitor.feature('characteristic', 'indirect call');
  else if (target !== undefined)
    visitor.feature('characteristic', 'calls from', memory.base + target);
  if (target === start) visitor.feature('characteristic', 'recursive call');
  if (target === address + size) visitor.feature('characteristic', 'call $+5');
}

function visitInstruction(
  instruction: Instruction,
  next: Instruction | undefined,
  around: Surroundings,
  visitor: Visitor,
): void {
  const { mnemonic, operands, segment, flow } = instruction;
  visitor.feature('mnemonic', mnemonic);
  for (let i = 0; i < operands.length; i++) {
    const operand = operands[i];
    visitValue(instruction, i, visitor);
    if (operand.address === undefined || flow !== 'next') continue;
    const text = textOf(operand, next, around, (at) => visitor.data(around.memory.bytes, at));
    if (text) visitor.text(text);
  }
  if (segment) {
    visitor.feature('characteristic', `${segment} access`);
    if (operands.some(({ kind, value }) => kind === 'memory' && value === PEB_POINTER[segment]))
      visitor.feature('characteristic', 'peb access');
  }
  if (!XORS.has(mnemonic)) return;
  const [to, from] = operands;
  // A register with itself is zero, and one with the stack's address is the compiler's guard.
  const isPlain =
    from.kind === 'register' &&
    ((to.kind === 'register' && to.register === from.register) ||
      (isStackRegister(from.register) && isGuard(instruction, next)));
  if (!isPlain) visitor.feature('characteristic', 'nzxor');
}

/** The guard is stored at the function's start, and handed to its check at the end. */
const isGuard = ({ operands: [, from] }: Instruction, next?: Instruction): boolean =>
  isStackPointer(from.register) || /^(?:mov|push|call|pop|lea)$/.test(next?.mnemonic ?? 'call');

/** Whether some blocks lead round to each other. One that only leads to itself is a tight loop. */
function hasLoop(blocks: Block[]): boolean {
  const indexes = new Map<number, number>();
  blocks.forEach(({ instructions }, i) => indexes.set(instructions[0].address, i));
  const edges = blocks.map(({ next }, i) => next.map((address) => indexes.get(address) ?? i));
  const waysIn = new Int32Array(blocks.length);
  edges.forEach((targets, i) => targets.forEach((to) => (waysIn[to] += Number(to !== i))));
  // Blocks that nothing leads to are taken away, until only loops are left.
  const free = [...waysIn.keys()].filter((i) => waysIn[i] === 0);
  for (const i of free)
    for (const to of edges[i]) if (to !== i && --waysIn[to] === 0) free.push(to);
  return free.length < blocks.length;
}

export function visitFunction(
  start: number,
  blocks: Block[],
  around: Surroundings,
  visitor: Visitor,
): void {
  const { base } = around.memory;
  let goesBack = false;
  for (const { instructions, next } of blocks) {
    instructions.forEach((instruction, i) => {
      visitInstruction(instruction, instructions[i + 1], around, visitor);
      if (instruction.flow !== 'next' && instruction.flow !== 'end')
        visitFlow(instruction, start, around, visitor);
      visitor.endInstruction(base + instruction.address);
    });
    const [{ address }, last] = [instructions[0], instructions.at(-1)!];
    goesBack ||= next.some((target) => target < address);
    if (last.flow === 'branch' && last.target === address)
      visitor.feature('characteristic', 'tight loop', base + last.address);
    const built = instructions.length > 2 && stackStringsIn(instructions);
    if (built) {
      for (const at of built.places) visitor.feature('characteristic', 'stack string', base + at);
      for (const text of built.texts) visitor.stackString(text, base + address);
    }
    visitor.endBlock(base + address);
  }
  if (goesBack && hasLoop(blocks)) visitor.feature('characteristic', 'loop', base + start);
}
