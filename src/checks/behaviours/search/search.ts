// One streamed search of a file's text, for given phrases and for indicators, in fixed memory.
import { KIB } from '../../../common/sizes.ts';
import { MAX_CONTEXT_CHARACTERS } from '../limits.ts';
import { decodeWord, isPemLine } from './base64.ts';
import { IndicatorSearch, type QuotedIndicator } from './indicator-search.ts';
import { countText, quoteAt, type Layer, type Quote } from './layer.ts';
import { PhraseTable, type PhraseMatch } from './phrases.ts';
import { visitRuns, type Run } from './runs.ts';

/** Small enough to stay in the processor's cache from one loop to the next. */
const BLOCK_BYTES = 256 * KIB;
/** Windows share this much: two margins of text that is in base 64, and that in UTF-16. */
const OVERLAP_BYTES = 6 * KIB;
/** Shorter phrases turn up under some key by chance. */
const MIN_KEYED_LENGTH = 10;
const INDICATOR_STARTS = ['http://', 'https://', 'software\\'];

/** Shared, as no search waits while it uses it. */
let scratch: Uint8Array | undefined;

/** The first of each, by the phrase's number. */
export interface Matches {
  plain: Map<number, Quote>;
  hidden: Map<number, Quote>;
  indicators: QuotedIndicator[];
  fileSize: number;
}

export class Phrases {
  readonly table: PhraseTable;

  constructor(readonly texts: string[]) {
    this.table = new PhraseTable([...texts, ...INDICATOR_STARTS]);
  }
}

export class TextSearch {
  private readonly plain = new Map<number, Quote>();
  private readonly hidden = new Map<number, Quote>();
  private readonly indicators = new IndicatorSearch();
  private tail = new Uint8Array();
  private done = 0;

  /** Without phrases, it looks for indicators alone. */
  constructor(private readonly phrases?: Phrases) {}

  update(chunk: Uint8Array): void {
    scratch ??= new Uint8Array(OVERLAP_BYTES + BLOCK_BYTES);
    for (let at = 0; at < chunk.length; at += BLOCK_BYTES) {
      const block = chunk.subarray(at, at + BLOCK_BYTES);
      const bytes = scratch.subarray(0, this.tail.length + block.length);
      bytes.set(this.tail);
      bytes.set(block, this.tail.length);
      this.done += block.length;
      if (bytes.length > OVERLAP_BYTES) this.searchWindow(bytes, true);
      this.tail = bytes.slice(-OVERLAP_BYTES);
    }
  }

  finish(): Matches {
    this.searchWindow(this.tail, false);
    const indicators = [...this.indicators.found.values()].sort((a, b) => a.offset - b.offset);
    return { plain: this.plain, hidden: this.hidden, indicators, fileSize: this.done };
  }

  private searchWindow(bytes: Uint8Array, goesOn: boolean): void {
    const offset = this.done - bytes.length;
    this.search({ bytes, offset, scale: 1, isDecoded: false, isOpen: [offset > 0, goesOn] });
  }

  private search(layer: Layer): void {
    this.phrases?.table.search(layer.bytes, (match) => this.onPhrase(layer, match));
    visitRuns(layer.bytes, {
      onMark: (run, at) => this.indicators.atMark(layer, run, at),
      onWord: (word, end) => {
        this.indicators.atWord(layer, word, end);
        if (!layer.isDecoded) this.searchDecoded(layer, word, end);
      },
    });
  }

  private searchDecoded({ bytes, offset, isOpen }: Layer, word: Run, end: number): void {
    const decoded = !isPemLine(word, end) && decodeWord(word, end);
    if (!decoded) return;
    const { start, step } = word;
    this.search({
      bytes: decoded.bytes,
      offset: offset + decoded.start,
      scale: (4 / 3) * step,
      isDecoded: true,
      isOpen: [isOpen[0] && start < step, isOpen[1] && end + step > bytes.length],
    });
  }

  private onPhrase(layer: Layer, match: PhraseMatch): void {
    const { phrase, at, step, key } = match;
    const length = this.phrases?.texts[phrase]?.length;
    // The table's last phrases are the starts of indicators, which are not among `texts`.
    if (length === undefined) return key ? this.indicators.underKey(layer, match) : undefined;
    const seen = key || layer.isDecoded ? this.hidden : this.plain;
    if (seen.has(phrase) || (key && length < MIN_KEYED_LENGTH)) return;
    // The rest of its string is quoted too, where that is short: a full count wraps round to 0.
    const context = (from: number, by: 1 | -1): number =>
      countText(layer, { ...match, at: from }, by, MAX_CONTEXT_CHARACTERS) % MAX_CONTEXT_CHARACTERS;
    const [before, after] = [context(at - step, -1), context(at + length * step, 1)];
    seen.set(phrase, quoteAt(layer, { ...match, at: at - before * step }, before + length + after));
  }
}
