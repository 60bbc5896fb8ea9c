// Follows one function's jumps, to find its instructions and its basic blocks.
import { MAX_FUNCTION_INSTRUCTIONS } from '../limits.ts';
import { wholeRegister, type Decoder, type Instruction } from './decoder.ts';
import { casesOf } from './jump-table.ts';
import type { Memory } from './memory.ts';

/** The instruction that last set each register, on the way to some place. */
export type Registers = (Instruction | undefined)[];

export interface Traced {
  /** In the order in which they were found. */
  instructions: Instruction[];
  /** Where each jump can go within the function, by the jump's address. */
  jumps: Map<number, number[]>;
  /** How many entries of jump tables were read. */
  cases: number;
  /** It ran into bytes that are no code. */
  isBroken: boolean;
  isCut: boolean;
}

export interface Block {
  instructions: Instruction[];
  /** The addresses of the blocks that can follow it. */
  next: number[];
}

const ONLY_READS = new Set(['cmp', 'test', 'push', 'bt', 'call', 'jmp']);
/** No ordinary program has these, but data often decodes as them. */
// prettier-ignore
const UNLIKELY = new Set([
  'insb', 'insw', 'insd', 'outsb', 'outsw', 'outsd', 'arpl', 'bound', 'aaa', 'aas', 'daa', 'das', 'into', 'iret',
  'iretd', 'lds', 'les', 'retf', 'cli', 'sti',
]);

/** Whether another function's code begins there. */
export type Ends = (address: number, isJump: boolean) => boolean;

export function trace(decoder: Decoder, memory: Memory, start: number, ends: Ends): Traced {
  const traced: Traced = {
    instructions: [],
    jumps: new Map(),
    cases: 0,
    isBroken: false,
    isCut: false,
  };
  const { instructions, jumps } = traced;
  const seen = new Set<number>();
  const isOwn = (address: number, isJump: boolean): boolean =>
    memory.codeSectionAt(address) !== undefined && (address === start || !ends(address, isJump));
  const paths: [number, Registers][] = [[start, []]];
  for (let path; (path = paths.pop());) {
    const registers = path[1];
    for (let at = path[0]; !seen.has(at) && isOwn(at, at === path[0]);) {
      if ((traced.isCut = seen.add(at).size + traced.cases > MAX_FUNCTION_INSTRUCTIONS))
        return traced;
      const instruction = decoder.decode(at);
      const { flow, mnemonic, operands, size } = instruction;
      traced.isBroken ||= flow === 'invalid' || UNLIKELY.has(mnemonic) || memory.uint(at, 2) === 0;
      if (flow === 'invalid') break;
      instructions.push(instruction);
      const first = operands[0];
      if (first?.kind === 'register' && wholeRegister(first.register) >= 0) {
        const register = wholeRegister(first.register);
        const set = registers[register];
        // Compilers keep an import that they call often in a register.
        if (flow !== 'next' && set?.mnemonic === 'mov' && set.operands[1].index === 0)
          instruction.target = set.operands[1].address;
        else if (!ONLY_READS.has(mnemonic)) registers[register] = instruction;
      }
      if (flow === 'jump' || flow === 'branch') {
        const targets =
          first.kind === 'branch' ? [first.address!] : casesOf(instructions, registers, memory);
        if (first.kind !== 'branch') traced.cases += targets.length;
        jumps.set(
          at,
          [...new Set(targets)].filter((target) => isOwn(target, true)),
        );
        for (const target of jumps.get(at)!)
          if (!seen.has(target)) paths.push([target, registers.slice()]);
      }
      if (flow === 'jump' || flow === 'end') break;
      at += size;
    }
  }
  return traced;
}

/** In the order of their addresses. */
export function blocksOf({ instructions, jumps }: Traced): Block[] {
  const leaders = new Set<number>();
  for (const targets of jumps.values()) for (const target of targets) leaders.add(target);
  const blocks: Block[] = [];
  let [open, expected]: [Block | undefined, number] = [undefined, -1];
  for (const instruction of instructions.toSorted((a, b) => a.address - b.address)) {
    const { address, flow, size } = instruction;
    if (!open || address !== expected || leaders.has(address)) {
      if (open && address === expected) open.next.push(address);
      blocks.push((open = { instructions: [], next: [] }));
    }
    open.instructions.push(instruction);
    expected = address + size;
    if (flow === 'next' || flow === 'call') continue;
    open.next = [...(jumps.get(address) ?? []), ...(flow === 'branch' ? [expected] : [])];
    open = undefined;
  }
  return blocks;
}
