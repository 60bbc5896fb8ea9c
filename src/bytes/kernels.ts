// Calls the WebAssembly kernels, whose source is in kernels/. Each thread has one instance.
import { WASM, type Kernels } from '../../kernels/built/module.ts';
import { fromBase64 } from './bytes.ts';

export type State = Uint8Array | Int32Array | Float32Array | Float64Array;

interface Instance {
  exports: Kernels;
  /** Read once, since a WebAssembly global is slow to read. */
  layout: { block: number; blockBytes: number; leadBytes: number; state: number };
  memory: Uint8Array;
}

let instance: Instance | undefined;

function start(): Instance {
  const module = new WebAssembly.Module(fromBase64(WASM) as BufferSource);
  const exports = new WebAssembly.Instance(module).exports as unknown as Kernels;
  const { BLOCK, BLOCK_BYTES, LEAD_BYTES, STATE } = exports;
  return {
    exports,
    layout: {
      block: BLOCK.value,
      blockBytes: BLOCK_BYTES.value,
      leadBytes: LEAD_BYTES.value,
      state: STATE.value,
    },
    memory: new Uint8Array(exports.memory.buffer),
  };
}

const running = (): Instance => (instance ??= start());

export const kernels = (): Kernels => running().exports;

/** The address of that many zeros in the kernels' memory, which are never freed. */
export function reserve(bytes: number): number {
  const current = running();
  const address = current.exports.reserve(bytes);
  current.memory = new Uint8Array(current.exports.memory.buffer);
  return address;
}

const bytesOf = ({ buffer, byteOffset, byteLength }: State): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

export function copyIn(values: State, address: number): void {
  running().memory.set(bytesOf(values), address);
}

/** Not a copy, so only to be read before the next call. */
export function integersAt(count: number, address = running().layout.state): Int32Array {
  return new Int32Array(running().memory.buffer, address, count);
}

/** Lends `state` to the kernels that `use` calls, and takes over their changes. */
export function withState<T>(state: State, use: () => T): T {
  const { memory, layout } = running();
  const bytes = bytesOf(state);
  memory.set(bytes, layout.state);
  const result = use();
  bytes.set(memory.subarray(layout.state, layout.state + bytes.length));
  return result;
}

/**
 * Puts each block of `bytes` in turn where the kernels read it, after the bytes that precede it.
 * `use` gets its length and its offset, and can return true to stop.
 */
export function eachBlock(
  bytes: Uint8Array,
  use: (length: number, offset: number) => boolean | void,
): boolean {
  const { memory, layout } = running();
  for (let offset = 0; offset < bytes.length; offset += layout.blockBytes) {
    const lead = Math.min(offset, layout.leadBytes);
    const block = bytes.subarray(offset - lead, offset + layout.blockBytes);
    memory.set(block, layout.block - lead);
    if (use(block.length - lead, offset)) return true;
  }
  return false;
}

/** No kernel of a stream looks further back than this. */
const REMEMBERED_BYTES = 8;

/** Feeds a kernel that looks at the bytes before each one. Before the stream's start, those are zeros. */
export class KernelStream {
  size = 0;
  private readonly recent = new Uint8Array(REMEMBERED_BYTES);

  constructor(private readonly state: State = new Uint8Array()) {}

  /** `use` gets each block's length, and its offset in the stream. */
  feed(chunk: Uint8Array, use: (length: number, offset: number) => void): void {
    const { recent, size } = this;
    copyIn(recent, running().layout.block - REMEMBERED_BYTES);
    withState(this.state, () => eachBlock(chunk, (length, at) => void use(length, size + at)));
    const last = chunk.subarray(-REMEMBERED_BYTES);
    recent.copyWithin(0, last.length).set(last, REMEMBERED_BYTES - last.length);
    this.size += chunk.length;
  }
}
