// Finds where a program's functions start: first where that is sure, then where it is likely.
import { asText } from '../../bytes/bytes.ts';
import { MAX_FUNCTIONS } from '../limits.ts';
import type { Memory } from './memory.ts';
import type { CodeTables } from './tables.ts';
import type { Traced } from './trace.ts';

/** How 32-bit functions start: with a frame, by saving registers, or by making room on the stack. */
const PROLOGUE =
  /(?<=[\xcc\x90\xc3\0]|\xc2[^]\0|\x89\xf6)(?:(?:\x8b\xff)?U(?:\x8b\xec|\x89\xe5)|[SUVW]{0,4}[\x81\x83]\xec)/g;

export interface Functions {
  starts: Set<number>;
  /** The same, with a byte for each address, which is quicker to ask. */
  isStart: Uint8Array;
  /** The calls to each function. */
  callers: Map<number, number[]>;
}

export type Tracer = (start: number, ends: (address: number) => boolean) => Traced;

export function findFunctions(memory: Memory, tables: CodeTables, trace: Tracer): Functions {
  const [isStart, isDecoded] = [0, 1].map(() => new Uint8Array(memory.bytes.length));
  const functions: Functions = { starts: new Set(), isStart, callers: new Map() };
  const { starts, callers } = functions;
  const [sure, likely]: number[][] = [[], tables.pointedTo.slice()];
  const addStart = (start: number): void => {
    if (starts.has(start) || starts.size >= MAX_FUNCTIONS || !memory.codeSectionAt(start)) return;
    starts.add(start);
    isStart[start] = 1;
    sure.push(start);
  };
  const traceNew = (start: number): Traced =>
    trace(start, (address) => isDecoded[address] === 1 || isStart[address] === 1);

  function take({ instructions }: Traced): void {
    for (const { address, size, flow, mnemonic, operands, target } of instructions) {
      for (let i = 0; i < size; i++) isDecoded[address + i] = 1;
      if (flow === 'call' && operands[0].kind === 'branch' && target !== address + size) {
        addStart(target!);
        if (!callers.get(target!)?.push(address)) callers.set(target!, [address]);
      }
      const last = operands.at(-1);
      const isPointer =
        last?.address !== undefined && (last.kind === 'number' || mnemonic === 'lea');
      if (isPointer && memory.codeSectionAt(last.address!)) likely.push(last.address!);
    }
  }

  function drain(): void {
    while (sure.length + likely.length > 0) {
      for (let start; (start = sure.pop()) !== undefined;) take(traceNew(start));
      // In the order of their addresses, so that a function comes before the labels inside it.
      for (const start of new Uint32Array(likely.splice(0)).sort()) {
        if (isDecoded[start] || starts.has(start) || starts.size >= MAX_FUNCTIONS) continue;
        const traced = memory.stringAt(start)?.[7] ? null : traceNew(start);
        if (!traced || traced.isBroken || traced.instructions.length < 2) {
          // Data among the code, which many pointers may lead to.
          isDecoded[start] = 2;
          continue;
        }
        starts.add(start);
        isStart[start] = 1;
        take(traced);
      }
    }
  }

  tables.starts.forEach(addStart);
  drain();
  for (const { virtualAddress, rawSize } of memory.pointerBytes === 4 ? memory.code : []) {
    const code = asText(memory.bytes.subarray(virtualAddress, virtualAddress + rawSize));
    for (const { index } of code.matchAll(PROLOGUE)) likely.push(virtualAddress + index);
  }
  drain();
  return functions;
}
