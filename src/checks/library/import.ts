// Reads a library file or a plain list of hashes. Either may come from anyone.
import { hashOf } from '../../bytes/hash.ts';
import { z } from 'zod';
import type { ByteSource } from '../../bytes/byte-source.ts';
import { decodeText } from '../../bytes/text.ts';
import { InputError } from '../../common/errors.ts';
import { formatSize } from '../../common/format.ts';
import { SKETCH_LETTERS } from '../../features/fuzzy/sketch.ts';
import { readHashList } from './hash-list.ts';
import {
  ALGORITHMS,
  checkedLabel,
  checkLimits,
  HASH_DIGITS,
  LIBRARY_FORMAT,
  MARKS,
  type Addition,
  type LibraryEntry,
  type Mark,
} from './library.ts';
import { MAX_IMPORT_BYTES, MAX_LABEL_LENGTH, MAX_LISTS, MAX_REMEMBERED_FILES } from './limits.ts';

// Zod would otherwise try to compile its checks, which the page's policy forbids.
z.config({ jitless: true });

/** Far more than a full library has. Parsing is refused beyond it, as each costs memory. */
const MAX_JSON_VALUES = 50 * (MAX_REMEMBERED_FILES + MAX_LISTS);

const matching = (pattern: RegExp): z.ZodString => z.string().regex(pattern);

function isSorted(joined: string, digits: number): boolean {
  if (joined.length % digits !== 0 || /[^\da-f]/.test(joined)) return false;
  for (let at = digits; at < joined.length; at += digits) {
    if (joined.slice(at - digits, at) >= joined.slice(at, at + digits)) return false;
  }
  return true;
}

const sortedHashes = (digits: number): z.ZodString =>
  z.string().refine((joined) => isSorted(joined, digits));

const SHA256 = matching(/^[\da-f]{64}$/);
const SKETCH = z.nullable(matching(new RegExp(`^[\\w+/]{${SKETCH_LETTERS}}$`)));
const LABELLED = {
  id: SHA256,
  label: z.string().min(1).max(MAX_LABEL_LENGTH),
  mark: z.enum(MARKS),
  added: z.iso.datetime(),
};
const FILE_ENTRY = z
  .object({
    ...LABELLED,
    file: z.object({
      sha256: SHA256,
      format: matching(/^[\w.+-]{1,40}$/),
      tlsh: z.nullable(matching(/^T1[\dA-F]{70}$/)),
      ssdeep: z.nullable(matching(/^\d{1,15}:[\w+/]{0,64}:[\w+/]{0,64}$/)),
      imphash: z.nullable(matching(/^[\da-f]{32}$/)),
      imports: SKETCH,
      traits: SKETCH,
    }),
  })
  .refine(({ id, file }) => id === file.sha256, { path: ['id'] });
const LIST_ENTRY = z.object({
  ...LABELLED,
  hashes: z.object({
    sha256: sortedHashes(HASH_DIGITS.sha256),
    sha1: sortedHashes(HASH_DIGITS.sha1),
    md5: sortedHashes(HASH_DIGITS.md5),
  }),
});
const LIBRARY = z.object({
  format: z.literal(LIBRARY_FORMAT.format),
  version: z.number(),
  entries: z.unknown(),
});

const damaged = (cause: string): InputError => new InputError(`The library is damaged: ${cause}.`);

function parseJson(text: string): unknown {
  let values = 0;
  for (const marks = /[,[{]/g; marks.test(text);) {
    if (++values > MAX_JSON_VALUES)
      throw new InputError('The file has too much data for a library.');
  }
  try {
    return JSON.parse(text);
  } catch {
    throw damaged('the file is incomplete, or is not valid JSON');
  }
}

function checkedEntry(entry: unknown, index: number): LibraryEntry {
  const isList = typeof entry === 'object' && entry !== null && 'hashes' in entry;
  const { data, error } = (isList ? LIST_ENTRY : FILE_ENTRY).safeParse(entry);
  if (data) return data;
  throw damaged(`entry ${index + 1} has no valid ${error.issues[0].path.join('.') || 'fields'}`);
}

const isLibrary = (text: string): boolean => text.includes(`"${LIBRARY_FORMAT.format}"`);

function parseLibrary(text: string): LibraryEntry[] {
  const { data } = LIBRARY.safeParse(parseJson(text));
  if (!data) throw damaged('its format, version or entries are missing');
  if (data.version !== LIBRARY_FORMAT.version) {
    throw new InputError(
      `The library has version ${data.version}, but this Bytelens reads only version ${LIBRARY_FORMAT.version}.`,
    );
  }
  if (!Array.isArray(data.entries)) throw damaged('its entries are not a list');
  const entries = data.entries.map(checkedEntry);
  checkLimits(entries);
  return entries;
}

async function textOf(source: ByteSource): Promise<string> {
  if (source.size > MAX_IMPORT_BYTES) {
    throw new InputError(`The file is larger than ${formatSize(MAX_IMPORT_BYTES)}.`);
  }
  return decodeText(await source.read(0, source.size));
}

export async function readLibrary(source: ByteSource): Promise<LibraryEntry[]> {
  const text = await textOf(source);
  if (isLibrary(text)) return parseLibrary(text);
  throw new InputError(
    'The file is not a Bytelens library. `bytelens library import` makes one from a list of hashes.',
  );
}

/** A library file brings its own labels and marks. A plain list needs both. */
export async function readImport(
  source: ByteSource,
  { label, mark }: { label: string; mark?: Mark },
): Promise<Addition> {
  const text = await textOf(source);
  if (isLibrary(text)) return { entries: parseLibrary(text), isMerge: true };
  const { hashes, note } = readHashList(text);
  if (!mark) {
    throw new InputError('The file is a plain list of hashes. Import it as malicious or as good.');
  }
  const id = await hashOf('SHA-256', ALGORITHMS.map((name) => hashes[name]).join());
  const added = new Date().toISOString();
  return { entries: [{ id, label: checkedLabel(label), mark, added, hashes }], note };
}
