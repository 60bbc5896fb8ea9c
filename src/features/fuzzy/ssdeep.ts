// ssdeep (Kornblum, 2006): a rolling hash cuts the file into pieces, and each piece gives a letter.
// One pass finds the cuts at every block size, so the second need hash the pieces of only two.
import { chunksOf, type ByteSource } from '../../bytes/byte-source.ts';
import { KernelStream, kernels, integersAt, withState, eachBlock } from '../../bytes/kernels.ts';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const MIN_BLOCK_BYTES = 3;
const MAX_LETTERS = 64;
/** The low six bits of FNV's starting value, since no higher bit reaches a letter. */
const FNV_START = 0x27;
/** Finding cuts often makes a level needless, so they are fetched a few at a time. */
const CUTS_AT_ONCE = 32;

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
  private readonly stream = new KernelStream();
  /** The rolling hash at the last byte so far. */
  private rolled = 0;

  constructor(size: number) {
    let coarsest = 0;
    while (MIN_BLOCK_BYTES * 2 ** coarsest * MAX_LETTERS < size) coarsest++;
    this.levels = Array.from({ length: coarsest + 2 }, () => ({ first: [], last: 0 }));
  }

  update(chunk: Uint8Array): void {
    const { findSsdeepCuts, rollingHash } = kernels();
    this.stream.feed(chunk, (length, offset) => {
      for (let start = 0; start < length;) {
        const places = integersAt(findSsdeepCuts(start, length, this.finest, CUTS_AT_ONCE));
        for (const place of places) this.cut(rollingHash(place) >>> 0, offset + place + 1);
        start = places.length < CUTS_AT_ONCE ? length : places[places.length - 1] + 1;
      }
      this.rolled = rollingHash(length - 1);
    });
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
    if (this.rolled !== 0) return [...ends, this.stream.size];
    return first.length >= letters ? [...ends, last] : ends;
  }
}

async function lettersOf(source: ByteSource, ends: [number[], number[]]): Promise<string[]> {
  const words = ['', ''];
  const stops = ends.flatMap((own, lane) => own.map((place) => ({ place, lane })));
  stops.sort((a, b) => b.place - a.place);
  const hashes = Int32Array.of(FNV_START, FNV_START);
  const hash = (bytes: Uint8Array): void =>
    void withState(hashes, () => eachBlock(bytes, kernels().hashSsdeepPieces));
  let start = 0;
  for await (const chunk of chunksOf(source)) {
    let from = 0;
    while (stops.length > 0 && stops[stops.length - 1].place <= start + chunk.length) {
      const { place, lane } = stops.pop()!;
      hash(chunk.subarray(from, (from = place - start)));
      words[lane] += LETTERS[hashes[lane] & 0x3f];
      hashes[lane] = FNV_START;
    }
    hash(chunk.subarray(from));
    start += chunk.length;
  }
  return words;
}
