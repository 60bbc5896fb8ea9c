// The worker's side of a 7-Zip command, and the messages that pass between it and the scan.
import type { Soon } from '../../../bytes/reader.ts';
import { MIB } from '../../../common/sizes.ts';
import { runProgram } from './program.ts';
import { whenReady, type VirtualFile } from './system.ts';

export const ARCHIVE_PATH = '/archive';
export const NAMES_PATH = '/names';
export const [STDOUT, STDERR] = [1, 2];

/** Of what is read and of what is written, so that one buffer can carry both in turn. */
const BLOCK_BYTES = MIB;
/** Some methods read from several places at once. */
const CACHED_BLOCKS = 8;

/** How far unpacking may run ahead of the scan. */
const AHEAD_BYTES = 16 * MIB;
const NEWLINE = 10;

export interface Job {
  module: WebAssembly.Module;
  args: Uint8Array[];
  /** Its bytes, or only its size if they are to be asked for. */
  archive: Uint8Array | number;
  names: Uint8Array;
}

export interface Output {
  kind: 'output';
  stream: number;
  bytes: Uint8Array;
}

/** The worker waits for an answer to these: the bytes, or none to go on after a pause. */
export type Question = { kind: 'read'; offset: number; length: number } | { kind: 'pause' };
export type Notice = Output | { kind: 'end'; finished: boolean };

export interface ScanLink {
  tell(notice: Notice, transfer: ArrayBuffer[]): void;
  /** Absent where WebAssembly cannot wait. */
  ask?(question: Question): Soon<Uint8Array>;
}

/** Blocks that have been used up. Fresh memory costs more than unpacking stored data does. */
export class SpareBlocks {
  private readonly blocks: Uint8Array<ArrayBuffer>[] = [];

  give(bytes: Uint8Array): void {
    const hasRoom = this.blocks.length < AHEAD_BYTES / BLOCK_BYTES;
    if (hasRoom && bytes.length === BLOCK_BYTES) this.blocks.push(bytes as Uint8Array<ArrayBuffer>);
  }

  take(length: number): Uint8Array<ArrayBuffer> {
    return (length === BLOCK_BYTES && this.blocks.pop()) || new Uint8Array(length);
  }
}

function memoryFile(bytes: Uint8Array): VirtualFile {
  return { size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

function remoteFile(size: number, link: ScanLink, spare: SpareBlocks): VirtualFile {
  const blocks = new Map<number, Uint8Array>();
  return {
    size,
    read(offset, length) {
      const start = offset - (offset % BLOCK_BYTES);
      const block =
        blocks.get(start) ?? link.ask!({ kind: 'read', offset: start, length: BLOCK_BYTES });
      return whenReady(block, (bytes) => {
        blocks.delete(start);
        blocks.set(start, bytes);
        if (blocks.size > CACHED_BLOCKS) {
          const [[oldest, unused]] = blocks;
          blocks.delete(oldest);
          spare.give(unused);
        }
        return bytes.subarray(offset - start, offset - start + length);
      });
    },
  };
}

/** Gathers small writes into few messages, in the order in which they were made. */
class Outbox {
  private buffer = new Uint8Array(BLOCK_BYTES);
  private length = 0;
  private stream = STDOUT;
  private ahead = 0;

  constructor(
    private readonly link: ScanLink,
    private readonly spare: SpareBlocks,
  ) {}

  write(stream: number, bytes: Uint8Array): Soon<number> {
    if (stream !== this.stream) this.flush();
    this.stream = stream;
    const taken = Math.min(bytes.length, BLOCK_BYTES - this.length);
    this.buffer.set(bytes.subarray(0, taken), this.length);
    this.length += taken;
    const endsMessage = stream === STDERR && bytes[taken - 1] === NEWLINE;
    if (endsMessage || this.length === BLOCK_BYTES) this.flush();
    if (this.ahead < AHEAD_BYTES || !this.link.ask) return taken;
    this.ahead = 0;
    return whenReady(this.link.ask({ kind: 'pause' }), () => taken);
  }

  flush(): void {
    if (this.length === 0) return;
    // A full buffer is handed over as it is.
    const isFull = this.length === BLOCK_BYTES;
    const bytes = isFull ? this.buffer : this.buffer.slice(0, this.length);
    if (isFull) this.buffer = this.spare.take(BLOCK_BYTES);
    this.ahead += this.length;
    this.length = 0;
    this.link.tell({ kind: 'output', stream: this.stream, bytes }, [bytes.buffer]);
  }
}

export async function runJob({ module, args, archive, names }: Job, link: ScanLink): Promise<void> {
  const spare = new SpareBlocks();
  const outbox = new Outbox(link, spare);
  const finished = await runProgram(module, args, {
    files: {
      [ARCHIVE_PATH]:
        typeof archive === 'number' ? remoteFile(archive, link, spare) : memoryFile(archive),
      [NAMES_PATH]: memoryFile(names),
    },
    write: (stream, bytes) => outbox.write(stream, bytes),
  });
  outbox.flush();
  link.tell({ kind: 'end', finished }, []);
}
