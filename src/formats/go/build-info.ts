// The record of its version, modules and settings that Go's linker puts into every program.
import type { ByteRange, ByteSource } from '../../bytes/byte-source.ts';
import { magic, startsWith } from '../../bytes/bytes.ts';
import { DamageError } from '../../bytes/damage.ts';
import { Reader, utf8 } from '../../bytes/reader.ts';
import {
  MAX_BUILD_INFO_BYTES,
  MAX_BUILD_INFO_SEARCH_BYTES,
  MAX_FIELD_CHARACTERS,
} from './limits.ts';

const MAGIC = magic('\xff Go buildinf:');
const ALIGNMENT = 16;
const HEADER_BYTES = 32;
/** From Go 1.18 on, the two strings follow the header. Before, it points to them. */
const INLINE_STRINGS = 2;
/** The module text has a marker of this length at each end. */
const MARKER_BYTES = 16;

export interface Module {
  path: string;
  version: string;
}

export interface BuildInfo {
  /** Such as `go1.22.3`. */
  version: string;
  /** The package that holds `main`. */
  path: string | null;
  module: Module | null;
  dependencies: Module[];
  /** Such as `-ldflags=-s -w`. */
  settings: string[];
}

/** Where Go's records lie, which each format of program tells in its own way. */
export interface GoPlaces {
  /** The build record is near the start of the data. */
  data?: ByteRange;
  /** The function table is in one of these. */
  tables: ByteRange[];
  offsetOf(address: number): number | null;
  stripped: boolean;
}

async function findHeader(source: ByteSource, { data }: GoPlaces): Promise<number | null> {
  if (!data || data.offset >= source.size) return null;
  const bytes = await source.read(data.offset, Math.min(data.size, MAX_BUILD_INFO_SEARCH_BYTES));
  for (let at = 0; at + HEADER_BYTES <= bytes.length; at += ALIGNMENT) {
    if (bytes[at] === MAGIC[0] && startsWith(bytes, MAGIC, at)) return data.offset + at;
  }
  return null;
}

function inlineStrings(bytes: Uint8Array): Uint8Array[] {
  let at = HEADER_BYTES;
  return [0, 1].map(() => {
    let length = 0;
    for (let shift = 0, more = true; more && shift < 35; shift += 7) {
      length += (bytes[at] & 0x7f) * 2 ** shift;
      more = bytes[at++] >= 0x80;
    }
    return bytes.subarray(at, (at += length));
  });
}

/** A little-endian word of either width. */
export function wordAt(view: DataView, at: number, width: number): number {
  return width === 8 ? Number(view.getBigUint64(at, true)) : view.getUint32(at, true);
}

async function pointedStrings(
  source: ByteSource,
  { offsetOf }: GoPlaces,
  at: number,
): Promise<Uint8Array[]> {
  const reader = new Reader(source);
  const header = await reader.view(at, HEADER_BYTES);
  const width = header.getUint8(MAGIC.length) === 8 ? 8 : 4;
  const follow = async (pointerAt: number): Promise<Uint8Array> => {
    const stringAt = offsetOf(wordAt(header, pointerAt, width));
    if (stringAt === null) throw new DamageError('bad-pointer');
    const string = await reader.view(stringAt, 2 * width);
    const offset = offsetOf(wordAt(string, 0, width));
    const length = Math.min(wordAt(string, width, width), MAX_BUILD_INFO_BYTES);
    return offset === null ? new Uint8Array() : reader.bytes(offset, length);
  };
  return [await follow(ALIGNMENT), await follow(ALIGNMENT + width)];
}

function parseModules(version: string, text: string): BuildInfo {
  const info: BuildInfo = { version, path: null, module: null, dependencies: [], settings: [] };
  for (const line of text.split('\n')) {
    const [key, path = '', version = ''] = line
      .split('\t', 3)
      .map((field) => field.slice(0, MAX_FIELD_CHARACTERS));
    if (key === 'path') info.path = path;
    else if (key === 'mod') info.module = { path, version };
    else if (key === 'dep') info.dependencies.push({ path, version });
    else if (key === 'build') info.settings.push(path);
  }
  return info;
}

/** Null for a program without one: not Go, older than Go 1.13, or scrubbed. */
export async function readBuildInfo(
  source: ByteSource,
  places: GoPlaces,
): Promise<BuildInfo | null> {
  const at = await findHeader(source, places);
  if (at === null) return null;
  const bytes = await source.read(at, MAX_BUILD_INFO_BYTES);
  const isInline = bytes[MAGIC.length + 1] & INLINE_STRINGS;
  const [version, modules] = isInline
    ? inlineStrings(bytes)
    : await pointedStrings(source, places, at);
  return parseModules(
    utf8.decode(version.subarray(0, MAX_FIELD_CHARACTERS)),
    utf8.decode(modules.subarray(MARKER_BYTES, -MARKER_BYTES)),
  );
}
