// The record of its version, modules and settings that Go's linker puts into every program.
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { magic, startsWith } from '../../../bytes/bytes.ts';
import { Reader, utf8 } from '../../../bytes/reader.ts';
import { Image } from '../image.ts';
import type { PeLayout } from '../parse.ts';
import { isWritable } from '../sections.ts';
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

async function findHeader(source: ByteSource, { sections }: PeLayout): Promise<number | null> {
  const data = sections.find((section) => isWritable(section) && section.rawSize > 0);
  if (!data || data.offset >= source.size) return null;
  const bytes = await source.read(data.offset, Math.min(data.rawSize, MAX_BUILD_INFO_SEARCH_BYTES));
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

async function pointedStrings(source: ByteSource, pe: PeLayout, at: number): Promise<Uint8Array[]> {
  const reader = new Reader(source);
  const image = new Image(reader, pe.sections);
  const header = await reader.view(at, HEADER_BYTES);
  const width = header.getUint8(MAGIC.length) === 8 ? 8 : 4;
  const follow = async (pointerAt: number): Promise<Uint8Array> => {
    const { ImageBase } = pe.optional;
    const string = await image.view(wordAt(header, pointerAt, width) - ImageBase, 2 * width);
    const offset = image.locate(wordAt(string, 0, width) - ImageBase);
    const length = Math.min(wordAt(string, width, width), MAX_BUILD_INFO_BYTES);
    return typeof offset === 'number' ? reader.bytes(offset, length) : new Uint8Array();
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
export async function readBuildInfo(source: ByteSource, pe: PeLayout): Promise<BuildInfo | null> {
  const at = await findHeader(source, pe);
  if (at === null) return null;
  const bytes = await source.read(at, MAX_BUILD_INFO_BYTES);
  const isInline = bytes[MAGIC.length + 1] & INLINE_STRINGS;
  const [version, modules] = isInline ? inlineStrings(bytes) : await pointedStrings(source, pe, at);
  return parseModules(
    utf8.decode(version.subarray(0, MAX_FIELD_CHARACTERS)),
    utf8.decode(modules.subarray(MARKER_BYTES, -MARKER_BYTES)),
  );
}
