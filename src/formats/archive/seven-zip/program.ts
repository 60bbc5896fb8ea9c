// Runs one 7-Zip command in a fresh instance of its WebAssembly.
import { ProgramEnded, systemCalls, type SystemCall, type Terminal } from './system.ts';

interface Exports {
  memory: WebAssembly.Memory;
  __wasm_call_ctors(): void;
  __main_argc_argv(count: number, list: number): number;
  _emscripten_stack_alloc(bytes: number): number;
}

/** JavaScript Promise Integration, with which WebAssembly can wait for a promise. */
interface Jspi {
  Suspending: new (call: SystemCall) => SystemCall;
  promising<Args extends unknown[]>(
    run: (...args: Args) => number,
  ): (...args: Args) => Promise<number>;
}

const jspi = 'Suspending' in WebAssembly ? (WebAssembly as unknown as Jspi) : null;
const WAITING_CALLS = ['fd_read', 'fd_write'];

/** Whether a terminal may answer with promises here. */
export const CAN_SUSPEND = jspi !== null;

function pushArguments(
  { memory, _emscripten_stack_alloc: push }: Exports,
  args: Uint8Array[],
): number {
  const pointers = args.map((bytes) => {
    const at = push(bytes.length + 1);
    new Uint8Array(memory.buffer).set([...bytes, 0], at);
    return at;
  });
  const list = push(4 * (args.length + 1));
  new Uint32Array(memory.buffer, list).set([...pointers, 0]);
  return list;
}

/** Resolves to false if it broke off. Arguments are bytes, because an old zip's password is. */
export async function runProgram(
  module: WebAssembly.Module,
  args: Uint8Array[],
  terminal: Terminal,
): Promise<boolean> {
  const calls = systemCalls(() => exports.memory, terminal);
  const imports = Object.fromEntries(
    WebAssembly.Module.imports(module).map(({ name }) => {
      const call = calls[name] ?? (() => 0);
      return [name, jspi && WAITING_CALLS.includes(name) ? new jspi.Suspending(call) : call];
    }),
  );
  const instance = await WebAssembly.instantiate(module, {
    env: imports,
    wasi_snapshot_preview1: imports,
  });
  const exports = instance.exports as unknown as Exports;
  const main = jspi ? jspi.promising(exports.__main_argc_argv) : exports.__main_argc_argv;
  try {
    exports.__wasm_call_ctors();
    await main(args.length, pushArguments(exports, args));
    return true;
  } catch (error) {
    // The last is a stack that a hostile archive has overflowed.
    const breaks = [ProgramEnded, WebAssembly.RuntimeError, RangeError];
    if (breaks.some((kind) => error instanceof kind)) return false;
    throw error;
  }
}
