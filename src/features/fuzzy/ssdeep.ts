// ssdeep (Kornblum, 2006): a rolling hash cuts the file into pieces, and each piece gives a letter.
// One pass finds the cuts at every block size, so the second need hash the pieces of only two.
import { chunksOf, type ByteSource } from '../../bytes/byte-source.ts';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const MIN_BLOCK_BYTES = 3;
const MAX_LETTERS = 64;
const WINDOW_BYTES = 7;
/** The low six bits of FNV's constants, since no higher bit reaches a letter. */
const FNV_START = 0x27;
const FNV_PRIME = 0x13;

/** Where the file is cut at one block size: the first places, and the very last. */
interface Cuts {
  first: number[];
  last: number;
}

export class Ssdeep {
  /** Each level's block size is twice that of the one before. */
  private readonly levels: Cuts[];
  /** Levels below this have been outdone by a coarser one, and are no longer tracked. */
  private finest = 0;
  private recent = new Uint8Array(WINDOW_BYTES);
  private sums = [0, 0, 0];
  private done = 0;

  constructor(size: number) {
    let coarsest = 0;
    while (MIN_BLOCK_BYTES * 2 ** coarsest * MAX_LETTERS < size) coarsest++;
    this.levels = Array.from({ length: coarsest + 2 }, () => ({ first: [], last: 0 }));
  }

  update(chunk: Uint8Array): void {
    const { recent } = this;
    let plain = this.sums[0] | 0;
    let weighted = this.sums[1] | 0;
    let shifted = this.sums[2] | 0;
    let mask = (1 << this.finest) - 1;
    for (let i = 0; i < chunk.length; i++) {
      const byte = chunk[i];
      weighted = (weighted - plain + WINDOW_BYTES * byte) | 0;
      plain = (plain + byte - (i < WINDOW_BYTES ? recent[i] : chunk[i - WINDOW_BYTES])) | 0;
      shifted = (shifted << 5) ^ byte;
      const rolled = (plain + weighted + shifted) | 0;
      if ((rolled & mask) !== mask || (rolled >>> 0) % MIN_BLOCK_BYTES !== 2) continue;
      this.cut(rolled >>> 0, this.done + i + 1);
      mask = (1 << this.finest) - 1;
    }
    this.sums = [plain, weighted, shifted];
    this.recent = Uint8Array.of(...recent, ...chunk.subarray(-WINDOW_BYTES)).subarray(
      -WINDOW_BYTES,
    );
    this.done += chunk.length;
  }

  /** `source` holds the bytes that `update` has seen. */
  async digest(source: ByteSource): Promise<string> {
    let level = this.levels.length - 2;
    while (level > 0 && this.levels[level].first.length < MAX_LETTERS / 2) level--;
    const [fine, coarse] = await lettersOf(source, [
      this.pieceEnds(this.levels[level], MAX_LETTERS),
      this.pieceEnds(this.levels[level + 1], MAX_LETTERS / 2),
    ]);
    return `${MIN_BLOCK_BYTES * 2 ** level}:${fine}:${coarse}`;
  }

  private cut(rolled: number, place: number): void {
    const { levels } = this;
    for (
      let level = this.finest;
      level < levels.length && (rolled + 1) % 2 ** level === 0;
      level++
    ) {
      const cuts = levels[level];
      cuts.last = place;
      if (cuts.first.length < MAX_LETTERS) cuts.first.push(place);
      if (cuts.first.length >= MAX_LETTERS / 2 && level < levels.length - 1) this.finest = level;
    }
  }

  /** The last letter takes all that is left. After zeros at the end, it stops at the last cut. */
  private pieceEnds({ first, last }: Cuts, letters: number): number[] {
    const ends = first.slice(0, letters - 1);
    if (((this.sums[0] + this.sums[1] + this.sums[2]) | 0) !== 0) return [...ends, this.done];
    return first.length >= letters ? [...ends, last] : ends;
  }
}

/** Two six-bit hashes side by side in one word, for the price of one. */
function hashBoth(both: number, bytes: Uint8Array, from: number, until: number): number {
  const prime = FNV_PRIME;
  let hashes = both | 0;
  for (let i = from | 0; i < until; i++) {
    hashes = (Math.imul(hashes, prime) ^ Math.imul(bytes[i], 0x10001)) & 0x3f003f;
  }
  return hashes;
}

async function lettersOf(source: ByteSource, ends: [number[], number[]]): Promise<string[]> {
  const words = ['', ''];
  const stops = ends.flatMap((own, lane) => own.map((place) => ({ place, lane })));
  stops.sort((a, b) => b.place - a.place);
  let [both, start] = [FNV_START * 0x10001, 0];
  for await (const chunk of chunksOf(source)) {
    let from = 0;
    while (stops.length > 0 && stops[stops.length - 1].place <= start + chunk.length) {
      const { place, lane } = stops.pop()!;
      both = hashBoth(both, chunk, from, (from = place - start));
      words[lane] += LETTERS[(both >> (16 * lane)) & 0x3f];
      both = (both & ~(0x3f << (16 * lane))) | (FNV_START << (16 * lane));
    }
    both = hashBoth(both, chunk, from, chunk.length);
    start += chunk.length;
  }
  return words;
}
