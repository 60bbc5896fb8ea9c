// The scan's side of a 7-Zip command: it keeps workers warm, feeds them, and ends those that stall.
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { InputError } from '../../../common/errors.ts';
import { formatSize } from '../../../common/format.ts';
import { MIB } from '../../../common/sizes.ts';
import { MAX_COPIED_BYTES, STALL_SECONDS } from '../limits.ts';
import {
  ARCHIVE_PATH,
  SpareBlocks,
  type Job,
  type Notice,
  type Output,
  type Question,
} from './job.ts';

/** An archive up to this size is sent whole, which spares the worker its questions. */
const SENT_WHOLE_BYTES = 2 * MIB;
/** A small archive is answered well within this, so a worker that stays silent for longer is replaced. */
const FIRST_ANSWER_SECONDS = 10;
/** One for an archive and one for the archives inside it. Deeper ones start their own. */
const IDLE_WORKERS = 2;

export interface UnpackWorker {
  post(message: Job | Uint8Array, transfer: ArrayBuffer[]): void;
  /** Replaces the listener. An error means that the worker itself has failed. */
  listen(listener: (message: Question | Notice | Error) => void): void;
  end(): void;
}

export interface UnpackHost {
  compile(): Promise<WebAssembly.Module>;
  startWorker(): UnpackWorker;
  /** Whether its workers can wait for an answer in the middle of a command. */
  canWait: boolean;
}

export interface SevenZipCommand {
  args: (string | Uint8Array)[];
  archive: ByteSource;
  /** The lines of the file at `NAMES_PATH`. */
  names?: string[];
}

export type Ending = 'finished' | 'broke-off' | 'stalled';
export type Run = AsyncGenerator<Output, Ending>;

const encode = (text: string | Uint8Array): Uint8Array =>
  typeof text === 'string' ? new TextEncoder().encode(text) : text;

/** Messages in the order of their arrival. */
class Inbox<T> {
  private readonly queue: T[] = [];
  private wake = (): void => undefined;

  put(message: T): void {
    this.queue.push(message);
    this.wake();
  }

  /** Undefined if none comes in time. */
  async take(seconds: number): Promise<T | undefined> {
    if (this.queue.length > 0) return this.queue.shift();
    let timer: ReturnType<typeof setTimeout> | undefined;
    await new Promise<void>(
      (resolve) => (timer = setTimeout((this.wake = resolve), seconds * 1000)),
    );
    clearTimeout(timer);
    return this.queue.shift();
  }
}

export class Unpacker {
  private module?: Promise<WebAssembly.Module>;
  private readonly idle: UnpackWorker[] = [];

  constructor(
    private readonly host: UnpackHost,
    private readonly stallSeconds = STALL_SECONDS,
  ) {}

  /** Has 7-Zip compiled and a worker waiting, so that the first archive does not pay for them. */
  warm(): void {
    // A failure is reported by the first command.
    (this.module ??= this.host.compile()).catch(() => undefined);
    if (this.idle.length === 0) this.keep(this.host.startWorker());
  }

  /**
   * What 7-Zip writes, each piece of which lasts until the next is asked for. It waits while nothing
   * is taken, and leaving early ends its worker.
   */
  async *run(command: SevenZipCommand, mayRetry = true): Run {
    const { job, transfer } = await this.prepare(command);
    const worker = this.idle.pop() ?? this.host.startWorker();
    const inbox = new Inbox<Notice | { kind: 'pause' } | Error>();
    const spare = new SpareBlocks();
    let isBusy = true;
    let hasDied = false;
    worker.listen((message) => {
      hasDied ||= message instanceof Error;
      if (message instanceof Error) return inbox.put(message);
      if (message.kind === 'read') {
        return void copyOf(command.archive, message.offset, message.length, spare).then(
          (bytes) => worker.post(bytes, [bytes.buffer]),
          (error) => inbox.put(error),
        );
      }
      inbox.put(message);
      if (message.kind !== 'end' || !isBusy) return;
      isBusy = false;
      this.keep(worker);
    });
    try {
      worker.post(job, transfer);
      for (;;) {
        // Until it has written something, a new worker can take its place unnoticed.
        const isOnTrial = mayRetry && command.archive.size <= SENT_WHOLE_BYTES;
        const message = await inbox.take(
          Math.min(this.stallSeconds, isOnTrial ? FIRST_ANSWER_SECONDS : Infinity),
        );
        if (!message && !isOnTrial) return 'stalled';
        if (!message) {
          worker.end();
          isBusy = false;
          return yield* this.run(command, false);
        }
        if (message instanceof Error && hasDied && mayRetry) return yield* this.run(command, false);
        if (message instanceof Error) throw message;
        if (message.kind === 'end') return message.finished ? 'finished' : 'broke-off';
        if (message.kind === 'output') {
          mayRetry = false;
          yield message;
          spare.give(message.bytes);
        } else worker.post(new Uint8Array(), []);
      }
    } finally {
      if (isBusy) worker.end();
      isBusy = false;
    }
  }

  private keep(worker: UnpackWorker): void {
    if (this.idle.length >= IDLE_WORKERS) return worker.end();
    this.idle.push(worker);
    worker.listen((message) => {
      if (message instanceof Error) this.idle.splice(0).forEach((idle) => idle.end());
    });
  }

  private async prepare(command: SevenZipCommand): Promise<{ job: Job; transfer: ArrayBuffer[] }> {
    const { size } = command.archive;
    const isSentWhole = size <= SENT_WHOLE_BYTES || !this.host.canWait;
    if (isSentWhole && size > MAX_COPIED_BYTES) {
      throw new InputError(
        `This browser cannot unpack an archive over ${formatSize(MAX_COPIED_BYTES)}. Update it, or use the command line.`,
      );
    }
    const whole = isSentWhole ? await copyOf(command.archive, 0, size) : null;
    const job = {
      module: await (this.module ??= this.host.compile()),
      args: ['7z', ...command.args, ARCHIVE_PATH].map(encode),
      archive: whole ?? size,
      // 7-Zip trims each line, and then takes off one pair of quotes.
      names: encode((command.names ?? []).map((name) => `"${name}"\n`).join('')),
    };
    return { job, transfer: whole ? [whole.buffer] : [] };
  }
}

/** Posting a view would copy the whole buffer behind it. */
async function copyOf(
  source: ByteSource,
  offset: number,
  length: number,
  spare = new SpareBlocks(),
): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = await source.read(offset, length);
  const copy = spare.take(bytes.length);
  copy.set(bytes);
  return copy;
}

/** Both are fetched at the page's start, so that no request reveals that a file is an archive. */
export interface UnpackerFiles {
  script: Blob;
  wasm: Blob;
}
