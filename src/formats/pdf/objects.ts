// Finds every object in a PDF by its own header. The cross-reference table is not trusted: viewers
// repair a false one in different ways, so every version of an object counts.
import { group } from 'd3-array';
import { asText } from '../../bytes/bytes.ts';
import { DamageError } from '../../bytes/damage.ts';
import { inflateStart } from '../document/inflate.ts';
import { stopAt, type DocumentSurvey } from '../document/survey.ts';
import { unlock, type Decrypt } from './encryption.ts';
import { filterNamed } from './filters.ts';
import {
  ALWAYS_PARSED_BYTES,
  MAX_FILTERS,
  MAX_OBJECTS,
  MAX_PASSES,
  PEEKED_BYTES,
} from './limits.ts';
import { Dictionary, Effort, Reference, ValueParser, type Value } from './syntax.ts';

interface Stored {
  id: number;
  generation: number;
  value: Value;
}

/** An object as the file has it: where its header is, and where its stream starts. */
interface Located extends Stored {
  at: number;
  streamAt?: number;
  isTrailer: boolean;
}

const KEYWORD = /(?<!end)obj|trailer/g;
/** The two numbers before `obj`, with blanks or comments between them. */
const NUMBERS =
  /(?<=(\d{1,10})(?:[\0\s]|%[^\r\n%]{0,99}[\r\n]){1,99}(\d{1,10})(?:[\0\s]|%[^\r\n%]{0,99}[\r\n]){0,99})obj/y;

export function* dictionariesIn(value: Value): Generator<Dictionary> {
  for (const waiting = [value]; waiting.length > 0;) {
    const next = waiting.pop();
    if (next instanceof Dictionary) yield next;
    if (next instanceof Dictionary || Array.isArray(next)) {
      for (const inner of next.values()) if (typeof inner === 'object') waiting.push(inner);
    }
  }
}

function checkCount(objects: number): void {
  if (objects > MAX_OBJECTS) throw stopAt('objects', MAX_OBJECTS);
}

export class Objects {
  readonly stored: Stored[] = [];
  /** The streams that are PDF files as they stand. */
  readonly plainPdfs = new Set<Dictionary>();
  readonly effort: Effort;
  private readonly trailers: Dictionary[] = [];
  private readonly versions = new Map<number, Value[]>();
  private readonly streamDecrypters = new Map<Dictionary, (bytes: Uint8Array) => Uint8Array>();

  constructor(
    private readonly bytes: Uint8Array,
    private readonly text: string,
    private readonly survey: DocumentSurvey,
  ) {
    this.effort = new Effort(ALWAYS_PARSED_BYTES + MAX_PASSES * bytes.length);
  }

  /** All that a value may stand for, the latest last. */
  all(value: Value | undefined): Value[] {
    if (!(value instanceof Reference)) return value === undefined ? [] : [value];
    const found: Value[] = [];
    const ids = new Set([value.id]);
    for (const id of ids) {
      for (const version of this.versions.get(id) ?? []) {
        this.effort.spend(0);
        if (version instanceof Reference) ids.add(version.id);
        else found.push(version);
      }
    }
    return found;
  }

  /** The latest version of a dictionary's entry. */
  get(dictionary: Value, key: string): Value {
    return dictionary instanceof Dictionary ? (this.all(dictionary.get(key)).at(-1) ?? null) : null;
  }

  /** With `until` at -1, the last filter is not undone. */
  decode(dictionary: Dictionary, until?: number): Uint8Array {
    // A claim of encryption must not garble the objects that were left for the child to read.
    if (this.plainPdfs.has(dictionary)) return dictionary.stream!;
    const listed = (key: string): Value[] =>
      [this.get(dictionary, key) ?? []].flat().map((item) => this.all(item).at(-1) ?? null);
    const [filters, parameters] = [listed('Filter'), listed('DecodeParms')];
    if (filters.length > MAX_FILTERS) throw new DamageError('too-many-entries');
    const stream = dictionary.stream ?? new Uint8Array();
    this.effort.spend(stream.length);
    return filters
      .slice(0, until)
      .reduce<Uint8Array>(
        (bytes, name, i) =>
          filterNamed(name)(bytes, this.survey, (key, usual) =>
            Number(this.get(parameters[i], key) ?? usual),
          ),
        this.streamDecrypters.get(dictionary)?.(stream) ?? stream,
      );
  }

  /** The first bytes of a stream that is only deflated, and is no picture or font. */
  peek(dictionary: Dictionary): Uint8Array {
    const { stream } = dictionary;
    const isPlain = String(this.get(dictionary, 'Filter')) === 'FlateDecode';
    if (!stream || !isPlain || dictionary.has('Width') || dictionary.has('Length1'))
      return new Uint8Array();
    const start = stream.subarray(0, PEEKED_BYTES);
    this.effort.spend(start.length);
    return inflateStart(this.streamDecrypters.get(dictionary)?.(start) ?? start);
  }

  private add(object: Stored): void {
    checkCount(this.stored.push(object));
    const versions = this.versions.get(object.id);
    if (versions) versions.push(object.value);
    else this.versions.set(object.id, [object.value]);
  }

  private locate(): Located[] {
    const { bytes, text } = this;
    const parser = new ValueParser(bytes, text, this.effort);
    const found: Located[] = [];
    for (const { 0: keyword, index: at } of text.matchAll(KEYWORD)) {
      NUMBERS.lastIndex = at;
      const numbers = NUMBERS.exec(text);
      parser.at = at + keyword.length;
      parser.skipBlanks();
      if (!numbers && !text.startsWith('<<', parser.at)) continue;
      const value = parser.valueAt(parser.at);
      // Nothing refers to a trailer, or to an object with a faulty number, but it may hold actions.
      const [, id = -1, generation = 0] = numbers ?? [];
      const object: Located = {
        id: Number(id),
        generation: Number(generation),
        value,
        at,
        isTrailer: false,
      };
      checkCount(found.push(object));
      if (!(value instanceof Dictionary)) continue;
      object.isTrailer = keyword === 'trailer' || value.get('Type') === 'XRef';
      parser.skipBlanks();
      const start = /^stream(?: *\r\n| *[\r\n])?/.exec(text.slice(parser.at, parser.at + 16));
      if (start) object.streamAt = parser.at + start[0].length;
    }
    return found;
  }

  /** By the latest of these lengths that leads to the end of a stream. */
  private statedEnd(start: number, lengths: Value[]): number | undefined {
    return lengths
      .flatMap((length) => (typeof length === 'number' && length >= 0 ? start + length : []))
      .findLast((end) => /^\s*endstream/.test(this.text.slice(end, end + 16)));
  }

  /** An attached PDF that is not packed shows its objects too. They are read when it is, as a child. */
  private withoutAttached(found: Located[]): Located[] {
    const numbers = group(
      found.filter(({ value }) => typeof value === 'number'),
      ({ id }) => id,
    );
    let attachmentEnd = 0;
    return found.filter(({ at, value, streamAt }) => {
      if (at < attachmentEnd) return false;
      if (!streamAt || !this.text.startsWith('%PDF-', streamAt)) return true;
      const dictionary = value as Dictionary;
      const length = dictionary.get('Length') ?? null;
      const lengths =
        length instanceof Reference
          ? (numbers.get(length.id) ?? []).map((it) => it.value)
          : [length];
      this.effort.spend(lengths.length);
      const end = dictionary.has('Filter') ? undefined : this.statedEnd(streamAt, lengths);
      if (end === undefined) return true;
      dictionary.stream = this.bytes.subarray(streamAt, (attachmentEnd = end));
      this.plainPdfs.add(dictionary);
      return true;
    });
  }

  private scan(): void {
    const { bytes, text } = this;
    const own = this.withoutAttached(this.locate());
    for (const { id, generation, value, isTrailer } of own) {
      this.add({ id, generation, value });
      if (isTrailer) this.trailers.push(value as Dictionary);
    }
    let nextMark = 0;
    for (const { value, streamAt: start } of own) {
      if (!start) continue;
      if (nextMark < start) {
        const found = text.indexOf('endstream', start);
        nextMark = found < 0 ? text.length : found;
      }
      const end = this.statedEnd(start, [this.get(value, 'Length')]) ?? nextMark;
      (value as Dictionary).stream ??= bytes.subarray(start, end);
    }
  }

  private decryptAll(decrypt: Decrypt): void {
    for (const object of this.stored) {
      const { id, generation } = object;
      const plain = (value: Value): Value => {
        if (value instanceof Uint8Array) return decrypt(value, 'StrF', id, generation);
        if (Array.isArray(value)) return value.map(plain);
        if (value instanceof Dictionary)
          value.forEach((inner, key) => value.set(key, plain(inner)));
        return value;
      };
      const versions = this.versions.get(id)!;
      const before = object.value;
      this.effort.spend(versions.length);
      versions[versions.indexOf(before)] = object.value = plain(before);
      if (before instanceof Dictionary && before.stream) {
        this.streamDecrypters.set(before, (bytes) => decrypt(bytes, 'StmF', id, generation));
      }
    }
  }

  private unpackObjectStream(dictionary: Dictionary): void {
    const bytes = this.decode(dictionary);
    const [text, first] = [asText(bytes), Number(this.get(dictionary, 'First'))];
    this.effort.maxBytes += 2 * bytes.length;
    const parser = new ValueParser(bytes, text, this.effort);
    const count = Number(this.get(dictionary, 'N'));
    for (let i = 0, at = 0; i < count; i++) {
      const [id, offset] = [parser.valueAt(at), parser.valueAt(parser.at)];
      const start = first + Number(offset);
      if (typeof id !== 'number' || !Number.isInteger(start) || start < 0) {
        throw new DamageError('invalid');
      }
      at = parser.at;
      this.add({ id, generation: 0, value: parser.valueAt(start) });
    }
  }

  /** False if it is locked. */
  async load(): Promise<boolean> {
    this.scan();
    const trailer = this.trailers.findLast((one) => one.has('Encrypt'));
    const lock = trailer ? this.get(trailer, 'Encrypt') : null;
    if (trailer && lock) {
      const [fileId = null] = [this.get(trailer, 'ID')].flat();
      const decrypt = unlock(
        (name, from = lock) => this.get(from, name),
        fileId,
        this.survey.passwords,
      );
      if (!decrypt) return false;
      this.decryptAll(decrypt);
    }
    // Viewers do not ask that an object stream says what it is.
    for (const { value } of [...this.stored]) {
      if (value instanceof Dictionary && value.stream && value.has('First') && value.has('N')) {
        await this.survey.attempt({ part: 'part' }, () => this.unpackObjectStream(value));
      }
    }
    return true;
  }
}
