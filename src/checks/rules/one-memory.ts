// YARA-X makes a WebAssembly memory for every scan and every variable that is set, and never frees
// one. Chromium allows a tab about 120 in all, after which no worker can get another. So each time
// that the engine asks for a new memory, it is given the same one, wiped.

const PAGE_BYTES = 65_536;
const { Memory } = WebAssembly;

let memory: WebAssembly.Memory | undefined;

function wipedMemory({ initial }: WebAssembly.MemoryDescriptor): WebAssembly.Memory {
  memory ??= new Memory({ initial });
  memory.grow(Math.max(0, initial - memory.buffer.byteLength / PAGE_BYTES));
  new Uint8Array(memory.buffer).fill(0);
  return memory;
}

/** `call` must be synchronous. The engine uses one memory at a time, and none after it returns. */
export function withOneMemory<T>(call: () => T): T {
  WebAssembly.Memory = new Proxy(Memory, { construct: (_, [wanted]) => wipedMemory(wanted) });
  try {
    return call();
  } finally {
    WebAssembly.Memory = Memory;
  }
}
