// A source that can be read once into memory, after which no read goes to the disk again.
import { MIB } from '../common/sizes.ts';
import { memorySource, type ByteSource } from './byte-source.ts';

/** Up to this size, one read of the whole file costs about as much as one small read. */
const SMALL_BYTES = 4 * MIB;
/** A larger file is streamed, so that memory does not grow with it. */
const MAX_KEPT_BYTES = 64 * MIB;

export class KeptSource implements ByteSource {
  readonly size: number;
  readonly isSmall: boolean;
  private current: ByteSource;

  constructor(readonly original: ByteSource) {
    this.size = original.size;
    this.isSmall = this.size <= SMALL_BYTES;
    this.current = original;
  }

  readonly read: ByteSource['read'] = (offset, length) => this.current.read(offset, length);

  async keep(): Promise<void> {
    if (this.current !== this.original || this.size > MAX_KEPT_BYTES) return;
    this.current = memorySource(await this.original.read(0, this.size));
  }
}
