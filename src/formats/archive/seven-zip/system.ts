// The system calls that 7-Zip's WebAssembly gets: a few files to read, two streams to write to, and
// nothing else. No call can create a file, so no name in an archive ever reaches a disk.
import type { Soon } from '../../../bytes/reader.ts';
import { MAX_HEAP_BYTES } from '../limits.ts';

export interface VirtualFile {
  size: number;
  /** At least one byte and at most `length`, for an offset inside the file. */
  read(offset: number, length: number): Soon<Uint8Array>;
}

export interface Terminal {
  /** By absolute path. */
  files: Record<string, VirtualFile | undefined>;
  /** Takes some of the bytes, which last only for the call, and says how many. */
  write(stream: number, bytes: Uint8Array): Soon<number>;
}

/** 7-Zip called `exit`, or threw a C++ exception, which this build of it cannot catch. */
export class ProgramEnded extends Error {}

/** WASI's error numbers. */
const [BAD_DESCRIPTOR, NO_SUCH_FILE, NOT_A_TERMINAL] = [8, 44, 59];
const FIRST_FILE_DESCRIPTOR = 3;
/** Emscripten's `struct stat`. */
const STAT = { bytes: 96, mode: 4, size: 24 };
const [READ_ONLY_FILE, READ_ONLY_FOLDER] = [0o100444, 0o40555];
const WASM_PAGE_BYTES = 65536;

/** Goes on at once where there is nothing to wait for, which most calls need. */
export const whenReady = <T, U>(value: Soon<T>, next: (value: T) => U): Soon<U> =>
  value instanceof Promise ? value.then(next) : next(value);

function end(): never {
  throw new ProgramEnded();
}

export type SystemCall = (...args: never[]) => unknown;

/** A call that is not listed does nothing, which leaves the clock at 1970 and the environment empty. */
export function systemCalls(
  memory: () => WebAssembly.Memory,
  { files, write }: Terminal,
): Record<string, SystemCall | undefined> {
  const open: { file: VirtualFile; position: number }[] = [];
  const heap = (): Uint8Array => new Uint8Array(memory().buffer);
  const view = (): DataView => new DataView(memory().buffer);
  const pathAt = (at: number): string =>
    new TextDecoder().decode(heap().subarray(at, heap().indexOf(0, at)));

  /** The first buffer of a list that has room. The C library asks again for the others. */
  function firstBuffer(list: number, count: number): Uint8Array {
    const words = new Uint32Array(memory().buffer, list, 2 * count);
    const i = count > 1 && words[1] === 0 ? 2 : 0;
    return new Uint8Array(memory().buffer, words[i], words[i + 1]);
  }

  function succeed(result: number, value: number): number {
    view().setUint32(result, value, true);
    return 0;
  }

  function describe(at: number, mode: number, size: number): number {
    heap().fill(0, at, at + STAT.bytes);
    view().setBigUint64(at + STAT.size, BigInt(size), true);
    return succeed(at + STAT.mode, mode);
  }

  function stat(path: number, at: number): number {
    if (pathAt(path) === '/') return describe(at, READ_ONLY_FOLDER, 0);
    const file = files[pathAt(path)];
    return file ? describe(at, READ_ONLY_FILE, file.size) : -NO_SUCH_FILE;
  }

  return {
    exit: end,
    _abort_js: end,
    __cxa_throw: end,
    __syscall_stat64: stat,
    __syscall_lstat64: stat,
    __syscall_fstat64: (descriptor: number, at: number) =>
      describe(at, READ_ONLY_FILE, open[descriptor]?.file.size ?? 0),
    __syscall_getcwd(at: number) {
      heap().set([0x2f, 0], at);
      return 2;
    },
    __syscall_openat(_folder: number, path: number) {
      const file = files[pathAt(path)];
      if (!file) return -NO_SUCH_FILE;
      const descriptor = Math.max(open.length, FIRST_FILE_DESCRIPTOR);
      open[descriptor] = { file, position: 0 };
      return descriptor;
    },
    __syscall_ioctl: () => -NOT_A_TERMINAL,
    fd_fdstat_get: () => BAD_DESCRIPTOR,
    environ_sizes_get: (count: number, size: number) => succeed(count, 0) + succeed(size, 0),
    _mktime_js: () => 0n,
    emscripten_get_heap_max: () => MAX_HEAP_BYTES,
    emscripten_resize_heap(bytes: number) {
      if (bytes >>> 0 > MAX_HEAP_BYTES) return 0;
      memory().grow(Math.ceil((bytes - memory().buffer.byteLength) / WASM_PAGE_BYTES));
      return 1;
    },
    fd_seek(descriptor: number, offset: bigint, whence: number, result: number) {
      const stream = open[descriptor];
      if (!stream) return BAD_DESCRIPTOR;
      const position = [0, stream.position, stream.file.size][whence] + Number(offset);
      if (position < 0) return BAD_DESCRIPTOR;
      view().setBigUint64(result, BigInt((stream.position = position)), true);
      return 0;
    },
    fd_read(descriptor: number, list: number, count: number, result: number) {
      const stream = open[descriptor];
      if (!stream || stream.position >= stream.file.size) return succeed(result, 0);
      const target = firstBuffer(list, count);
      return whenReady(stream.file.read(stream.position, target.length), (bytes) => {
        target.set(bytes);
        stream.position += bytes.length;
        return succeed(result, bytes.length);
      });
    },
    fd_write: (descriptor: number, list: number, count: number, result: number) =>
      whenReady(write(descriptor, firstBuffer(list, count)), (taken) => succeed(result, taken)),
  };
}
