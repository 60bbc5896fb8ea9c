// The bounded reads by which stubs and packers are recognised before a program is parsed.
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { startsWith } from '../../../bytes/bytes.ts';
import { DamageError } from '../../../bytes/damage.ts';
import { Image } from '../image.ts';
import { PLAIN_IMPORTS, readImports, type Import } from '../imports.ts';
import type { PeLayout } from '../parse.ts';
import { Reader, type Cut, type Soon } from '../../../bytes/reader.ts';
import type { Section } from '../sections.ts';

/** What one table may cost. A stub's imports take a few hundred look-ups in two or three reads. */
const MAX_READS = 24;
const MAX_LOOK_UPS = 2048;

function allowance(limit: number): () => void {
  let used = 0;
  return () => {
    if (++used > limit) throw new DamageError('too-large');
  };
}

class LimitedReader extends Reader {
  private readonly spendLookUp = allowance(MAX_LOOK_UPS);

  constructor(source: ByteSource) {
    const spendRead = allowance(MAX_READS);
    super({
      size: source.size,
      read(offset, length) {
        spendRead();
        return source.read(offset, length);
      },
    });
  }

  override lookUp<T>(offset: number, length: number, cut: Cut<T>): Soon<T> {
    this.spendLookUp();
    return super.lookUp(offset, length, cut);
  }
}

/** A quick look into a file, at a cost that the file cannot raise. */
export class Probe {
  private importList?: Promise<Import[]>;

  constructor(
    readonly source: ByteSource,
    readonly layout: PeLayout,
  ) {}

  /** Fewer bytes than asked for where the file ends. */
  async bytes(offset: number, length: number): Promise<Uint8Array> {
    if (offset < 0 || offset >= this.source.size) return new Uint8Array();
    return this.source.read(offset, length);
  }

  async hasAt(offset: number, magic: Uint8Array): Promise<boolean> {
    return startsWith(await this.bytes(offset, magic.length), magic);
  }

  sectionAt(rva: number): Section | undefined {
    return this.layout.sections.find(
      ({ virtualAddress, virtualSize, rawSize }) =>
        virtualAddress <= rva && rva < virtualAddress + Math.max(virtualSize, rawSize),
    );
  }

  /** Null if the table is damaged, or too large for a quick look. */
  async table<T>(read: (image: Image) => Promise<T>): Promise<T | null> {
    try {
      return await read(new Image(new LimitedReader(this.source), this.layout.sections));
    } catch (error) {
      if (error instanceof DamageError) return null;
      throw error;
    }
  }

  /** As many as a quick look finds. */
  imports(): Promise<Import[]> {
    const found: Import[] = [];
    const read = (image: Image): Promise<void> =>
      readImports(image, this.layout, PLAIN_IMPORTS, found);
    return (this.importList ??= this.table(read).then(() => found));
  }
}
