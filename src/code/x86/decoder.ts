// Decodes x86 and x64 instructions with iced-x86, into plain objects.
import type * as Iced from 'iced-x86';
import { exactly } from '../program.ts';
import type { Memory } from './memory.ts';

export type IcedLibrary = typeof Iced;

export interface Operand {
  kind: 'register' | 'number' | 'memory' | 'branch' | 'other';
  /** iced's number for the register, or for a memory operand's base. Zero for none. */
  register: number;
  /** A memory operand's index register, and what multiplies it. */
  index: number;
  scale: number;
  /** A number, or a displacement. */
  value: number | string;
  /** In bytes, for a number. */
  size: number;
  /** Where it points, if that is inside the program. */
  address: number | undefined;
}

export type Flow = 'next' | 'jump' | 'branch' | 'call' | 'end' | 'invalid';

export interface Instruction {
  address: number;
  size: number;
  mnemonic: string;
  flow: Flow;
  operands: Operand[];
  segment: 'fs' | 'gs' | undefined;
  /** Where a jump or a call goes, or the pointer that it goes through. */
  target: number | undefined;
}

/** In the order of iced's FlowControl. */
// prettier-ignore
const FLOWS: Flow[] = ['next', 'jump', 'jump', 'branch', 'end', 'call', 'call', 'next', 'next', 'end'];
const TRAPS = new Set(['int3', 'hlt']);
/** In the order of iced's kinds of immediate, each as wide as it is extended. */
const IMMEDIATE_BYTES = [1, 1, 2, 4, 8, 2, 4, 8, 8];
/** iced's numbers for the registers that matter here. */
const [AL, SPL, AX, EAX, RAX, RIP, FS, GS] = [1, 9, 21, 37, 53, 70, 75, 76];
const [STACK_POINTER, FRAME_POINTER, REGISTERS] = [4, 5, 16];

/** From 0 to 15, whatever part of the register is meant. Negative for other kinds of register. */
export function wholeRegister(register: number): number {
  if (register < AL || register >= RAX + REGISTERS) return -1;
  if (register >= AX) return (register - AX) % REGISTERS;
  return register >= SPL ? register - SPL + 4 : (register - AL) % 4;
}

export const isStackPointer = (register: number): boolean =>
  register >= EAX && wholeRegister(register) === STACK_POINTER;
export const isStackRegister = (register: number): boolean =>
  isStackPointer(register) || (register >= EAX && wholeRegister(register) === FRAME_POINTER);

export class Decoder {
  private readonly decoder: Iced.Decoder;
  private readonly current: Iced.Instruction;
  private readonly mnemonics: string[] = [];
  private formatter?: Iced.Formatter;
  private next = -1;

  constructor(
    private readonly iced: IcedLibrary,
    private readonly memory: Memory,
  ) {
    this.decoder = new iced.Decoder(8 * memory.pointerBytes, memory.bytes, 0);
    this.current = new iced.Instruction();
  }

  /** The library's objects live outside JavaScript's memory. */
  free(): void {
    for (const held of [this.decoder, this.current, this.formatter]) held?.free();
  }

  decode(address: number): Instruction {
    const { decoder, current, iced } = this;
    if (address !== this.next) {
      decoder.position = address;
      decoder.ip = BigInt(address);
    }
    decoder.decodeOut(current);
    const { length: size, mnemonic: code, segmentPrefix: prefix } = current;
    this.next = address + size;
    const mnemonic = (this.mnemonics[code] ??= iced.Mnemonic[code].toLowerCase());
    const operands: Operand[] = [];
    for (let i = 0, count = current.opCount; i < count; i++) operands.push(this.operand(i));
    const stated =
      code === 0 ? 'invalid' : TRAPS.has(mnemonic) ? 'end' : FLOWS[current.flowControl];
    // To iced, a system call is a call too.
    const flow = stated === 'call' && operands.length === 0 ? 'next' : stated;
    const [first] = operands;
    const isKnown = flow !== 'next' && first?.index === 0 && first.kind !== 'number';
    return {
      address,
      size,
      mnemonic,
      flow,
      operands,
      segment: prefix === FS ? 'fs' : prefix === GS ? 'gs' : undefined,
      target: isKnown ? first.address : undefined,
    };
  }

  /** With the addresses that it has once loaded. */
  format(address: number): string {
    const { decoder, current, iced, memory } = this;
    if (!this.formatter) {
      this.formatter = new iced.Formatter(iced.FormatterSyntax.Intel);
      Object.assign(this.formatter, {
        hexPrefix: '0x',
        hexSuffix: '',
        spaceAfterOperandSeparator: true,
        branchLeadingZeros: false,
        showBranchSize: false,
      });
    }
    decoder.position = address;
    decoder.ip = BigInt.asUintN(64, BigInt(memory.base + address));
    decoder.decodeOut(current);
    this.next = -1;
    return this.formatter.format(current);
  }

  private operand(i: number): Operand {
    const { current, memory } = this;
    const { OpKind } = this.iced;
    const kind = current.opKind(i);
    // prettier-ignore
    const operand: Operand = { kind: 'other', register: 0, index: 0, scale: 0, value: 0, size: 0, address: undefined };
    if (kind === OpKind.Register) {
      operand.kind = 'register';
      operand.register = current.opRegister(i);
    } else if (kind === OpKind.Memory) {
      const base = current.memoryBase;
      const displacement = current.memoryDisplSize === 0 ? 0n : current.memoryDisplacement;
      operand.kind = 'memory';
      operand.index = current.memoryIndex;
      operand.scale = operand.index && current.memoryIndexScale;
      if (base === RIP) operand.address = memory.relative(memory.base + Number(displacement));
      else {
        operand.register = base;
        operand.value = Number(BigInt.asIntN(32, displacement));
        operand.address = memory.relative(operand.value >>> 0);
      }
    } else if (kind <= OpKind.NearBranch64) {
      operand.kind = 'branch';
      operand.address = current.nearBranch32;
    } else if (kind >= OpKind.Immediate8 && kind <= OpKind.Immediate32to64) {
      operand.kind = 'number';
      operand.size = IMMEDIATE_BYTES[kind - OpKind.Immediate8];
      operand.value = exactly(BigInt.asUintN(8 * operand.size, current.immediate(i)));
      operand.address = memory.relative(Number(operand.value));
    }
    return operand;
  }
}
