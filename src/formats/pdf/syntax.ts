// Parses PDF's values (ISO 32000, 7.3), and reads on past faults as viewers do.
import { stopAt } from '../document/survey.ts';
import { MAX_NESTING, MAX_STRING_BYTES, MAX_VALUES } from './limits.ts';

export class Reference {
  constructor(readonly id: number) {}
}

export class Dictionary extends Map<string, Value> {
  /** The bytes of its stream as they are stored, if it has one. */
  stream?: Uint8Array;
}

/** A string is a name, and bytes are what PDF calls a string. */
export type Value =
  null | boolean | number | string | Uint8Array | Reference | Dictionary | Value[];

/** Counts all the parsing of one file against its limits. */
export class Effort {
  /** Names that were written with needless escapes, as in /J#61vaScript. */
  readonly escapedNames = new Set<string>();
  private values = 0;
  private bytes = 0;

  constructor(public maxBytes: number) {}

  spend(bytes: number): void {
    if (++this.values > MAX_VALUES) throw stopAt('values', MAX_VALUES);
    if ((this.bytes += bytes) > this.maxBytes) throw stopAt('overlap-bytes', this.maxBytes);
  }
}

const [BLANK, DELIMITER] = [1, 2];
const CLASSES = new Uint8Array(256);
for (const blank of '\0\t\n\f\r ') CLASSES[blank.charCodeAt(0)] = BLANK;
for (const mark of '()<>[]{}/%') CLASSES[mark.charCodeAt(0)] = DELIMITER;
const [PERCENT, BACKSLASH, OPEN, CLOSE, LF, CR] = [0x25, 0x5c, 0x28, 0x29, 0x0a, 0x0d];
const ESCAPES: Partial<Record<string, number>> = { n: LF, r: CR, t: 9, b: 8, f: 12 };
const ENDS_OBJECT = new Set(['endobj', 'stream', 'obj']);
const END = Symbol('end');

export function fromHex(text: string): Uint8Array {
  const digits = text.replace(/[^\da-f]+/gi, '');
  return new Uint8Array(Math.ceil(digits.length / 2)).map((_, i) =>
    parseInt(digits.slice(2 * i, 2 * i + 2).padEnd(2, '0'), 16),
  );
}

export class ValueParser {
  at = 0;

  /** `text` is `bytes` with one character for each. */
  constructor(
    private readonly bytes: Uint8Array,
    private readonly text: string,
    private readonly effort: Effort,
  ) {}

  skipBlanks(): void {
    const { bytes, at: start } = this;
    for (let isComment = false; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at];
      if (byte === PERCENT) isComment = true;
      else if (byte === LF || byte === CR) isComment = false;
      else if (!isComment && CLASSES[byte] !== BLANK) break;
    }
    if (this.at > start + 1) this.effort.spend(this.at - start);
  }

  private word(): string {
    const start = this.at;
    while (CLASSES[this.bytes[this.at]] === 0) this.at++;
    this.effort.spend(this.at - start);
    return this.text.slice(start, this.at);
  }

  private name(): string {
    const raw = this.word();
    if (!raw.includes('#')) return raw;
    const name = raw.replace(/#([\da-f]{2})/gi, (_, code) =>
      String.fromCharCode(parseInt(code, 16)),
    );
    this.effort.escapedNames.add(name);
    return name;
  }

  private literal(): Uint8Array {
    const { bytes, text, at: start } = this;
    const out: number[] = [];
    for (let depth = 1; this.at < bytes.length && out.length < MAX_STRING_BYTES;) {
      const byte = bytes[this.at++];
      if (byte === OPEN) depth++;
      if (byte === CLOSE && --depth === 0) break;
      if (byte !== BACKSLASH) {
        out.push(byte);
        continue;
      }
      const [escape] = /^(?:[0-7]{1,3}|\r\n|[^]|)/.exec(text.slice(this.at, this.at + 3))!;
      if (/^[0-7]/.test(escape)) out.push(parseInt(escape, 8));
      else if (!/^[\r\n]/.test(escape)) out.push(ESCAPES[escape] ?? bytes[this.at]);
      this.at += escape.length;
    }
    if (out.length >= MAX_STRING_BYTES) throw stopAt('string-bytes', MAX_STRING_BYTES);
    this.effort.spend(this.at - start);
    return new Uint8Array(out);
  }

  private hexadecimal(): Uint8Array {
    const end = this.text.indexOf('>', this.at);
    const digits = this.text.slice(this.at, end < 0 ? undefined : end);
    this.at += digits.length + 1;
    this.effort.spend(digits.length);
    return fromHex(digits);
  }

  /** Up to the closing mark. `R` turns the two numbers before it into a reference. */
  private items(depth: number): Value[] {
    if (depth > MAX_NESTING) throw stopAt('depth', MAX_NESTING);
    const items: Value[] = [];
    for (let item; (item = this.next(depth, items)) !== END;) items.push(item);
    return items;
  }

  private dictionary(depth: number): Dictionary {
    const items = this.items(depth);
    const dictionary = new Dictionary();
    for (let i = 0; i < items.length - 1; i++) {
      const key = items[i];
      if (typeof key === 'string') dictionary.set(key, items[++i]);
    }
    return dictionary;
  }

  private next(depth: number, before: Value[]): Value | typeof END {
    this.skipBlanks();
    const { text, at: start } = this;
    if (start >= text.length) return END;
    if (CLASSES[this.bytes[start]] === DELIMITER) {
      const mark = text[this.at++];
      const isDoubled = (mark === '<' || mark === '>') && text[this.at] === mark;
      if (isDoubled) this.at++;
      this.effort.spend(1);
      if (mark === '/') return this.name();
      if (mark === '(') return this.literal();
      if (mark === '[') return this.items(depth + 1);
      if (mark === '<') return isDoubled ? this.dictionary(depth + 1) : this.hexadecimal();
      return mark === ']' || isDoubled ? END : null;
    }
    const word = this.word();
    if (ENDS_OBJECT.has(word)) {
      this.at = start;
      return END;
    }
    if (word === 'R' && before.length >= 2) return new Reference(Number(before.splice(-2)[0]));
    if (word === 'true' || word === 'false') return word === 'true';
    return Number.isNaN(Number(word)) ? null : Number(word);
  }

  valueAt(offset: number): Value {
    this.at = offset;
    const value = this.next(0, []);
    if (typeof value !== 'number') return value === END ? null : value;
    const isReference = /^\s+\d+\s+R\b/.test(this.text.slice(this.at, this.at + 32));
    return isReference ? new Reference(value) : value;
  }
}
