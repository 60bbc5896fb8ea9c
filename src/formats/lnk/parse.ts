// The fields of a Windows shortcut, as [MS-SHLLINK] lays them out.
import { asText, viewOf, wideText } from '../../bytes/bytes.ts';
import { Cursor } from '../../bytes/cursor.ts';

const HEADER_BYTES = 0x4c;
const FLAGS = { idList: 0x1, linkInfo: 0x2, firstString: 0x4, unicode: 0x80 };
const STRINGS = ['description', 'relativePath', 'workingFolder', 'arguments', 'icon'] as const;
/** Windows reads no more of these strings, whatever length they claim. */
const MAX_PATH = 260;
const CUT_STRINGS = ['description', 'relativePath', 'workingFolder'];
const MINIMISED = 7;
const BLOCKS = { target: 0xa0000001, tracker: 0xa0000003, icon: 0xa0000007 };
/** The kinds of shell item, by their first byte. */
const ITEM = { drive: 0x20, file: 0x30, share: 0x40, address: 0x61 };
/** The look-behind keeps the search linear. */
const ADDRESS = /(?<![a-z-])[a-z-]+:[ -~]+/i;
const LONG_NAME_MARK = '\x04\0\xef\xbe';

export interface ShortcutFields extends Partial<Record<(typeof STRINGS)[number], string>> {
  /** A shortcut may give its target in several ways that disagree. Windows prefers the first. */
  targets: string[];
  isMinimised: boolean;
  /** The computer that it was made on. */
  machine?: string;
  /** Where its structures end. */
  end: number;
}

const narrowAt = (bytes: Uint8Array, at: number): string =>
  asText(bytes.subarray(at, at + 1024)).split('\0', 1)[0];
const wideAt = (bytes: Uint8Array, at: number): string =>
  wideText(bytes.subarray(at, at + 2048)).split('\0', 1)[0];

/** A file's or a folder's own name: the long one where an extension block gives it. */
function entryName(item: Uint8Array): string {
  const short = item[0] & 0x4 ? wideAt(item, 12) : narrowAt(item, 12);
  const block = asText(item).indexOf(LONG_NAME_MARK, 12) - 4;
  if (block < 0) return short;
  const version = item[block + 2];
  const nameAt = version >= 9 ? 46 : version >= 8 ? 42 : version >= 7 ? 38 : 20;
  return wideAt(item, block + nameAt) || short;
}

/** The path that a list of shell items spells. Special folders, which have only an id, add nothing. */
function idListPath(list: Uint8Array): string {
  const cursor = new Cursor(list);
  let names: string[] = [];
  while (cursor.left >= 2) {
    const size = cursor.uint16();
    if (size <= 2 || size - 2 > cursor.left) break;
    const item = cursor.bytes(size - 2);
    const kind = item[0] & 0x70;
    if (kind === ITEM.drive && /^[a-z]:/i.test(narrowAt(item, 1)))
      names.push(narrowAt(item, 1).slice(0, 2));
    else if (kind === ITEM.file) names.push(entryName(item));
    else if (kind === ITEM.share) names = [narrowAt(item, 3)];
    else if (item[0] === ITEM.address)
      names = [ADDRESS.exec(asText(item).replaceAll('\0', ''))?.[0] ?? ''];
  }
  return names.join('\\');
}

function linkInfoPath(info: Uint8Array): string {
  if (info.length < 28) return '';
  const field = (at: number): number =>
    at + 4 <= info.length ? viewOf(info).getUint32(at, true) : 0;
  const textAt = (narrow: number, unicode: number): string =>
    field(4) >= 0x24 && field(unicode)
      ? wideAt(info, field(unicode))
      : field(narrow)
        ? narrowAt(info, field(narrow))
        : '';
  const suffix = textAt(24, 32);
  if (field(8) & 1) return textAt(16, 28) + suffix;
  const share = field(8) & 2 ? narrowAt(info, field(20) + field(field(20) + 8)) : '';
  return share && suffix ? `${share}\\${suffix}` : share;
}

/** A structure that opens with its own length. */
function sizedBlock(bytes: Uint8Array, cursor: Cursor): Uint8Array {
  const start = cursor.offset;
  cursor.skip(cursor.uint32() - 4);
  return bytes.subarray(start, cursor.offset);
}

function readBlocks(cursor: Cursor): Map<number, Uint8Array> {
  const blocks = new Map<number, Uint8Array>();
  while (cursor.left >= 4) {
    const size = cursor.uint32();
    if (size < 8) break;
    const id = cursor.left >= 4 ? cursor.uint32() : 0;
    if (id >>> 8 !== 0xa00000 || size - 8 > cursor.left) {
      // What follows is no block, but data that was put behind the shortcut.
      cursor.offset -= id ? 8 : 4;
      break;
    }
    blocks.set(id, cursor.bytes(size - 8));
  }
  return blocks;
}

export function parseLink(bytes: Uint8Array): ShortcutFields {
  const cursor = new Cursor(bytes);
  const header = viewOf(cursor.bytes(HEADER_BYTES));
  const flags = header.getUint32(0x14, true);
  const listed = flags & FLAGS.idList ? idListPath(cursor.bytes(cursor.uint16())) : '';
  const located = flags & FLAGS.linkInfo ? linkInfoPath(sizedBlock(bytes, cursor)) : '';

  const strings: Partial<ShortcutFields> = {};
  STRINGS.forEach((name, index) => {
    if (!(flags & (FLAGS.firstString << index))) return;
    const claimed = cursor.uint16();
    const length = CUT_STRINGS.includes(name) ? Math.min(claimed, MAX_PATH) : claimed;
    strings[name] =
      flags & FLAGS.unicode ? wideText(cursor.bytes(2 * length)) : asText(cursor.bytes(length));
  });

  const blocks = readBlocks(cursor);
  const pathIn = (id: number): string => {
    const block = blocks.get(id) ?? new Uint8Array();
    return wideAt(block, MAX_PATH) || narrowAt(block, 0);
  };
  const isWhole = /^(?:[a-z]:|\\\\)/i.test(listed);
  const paths = [pathIn(BLOCKS.target), isWhole && listed, located, strings.relativePath, listed];
  return {
    ...strings,
    icon: strings.icon || pathIn(BLOCKS.icon) || undefined,
    targets: [...new Set(paths.filter((path): path is string => Boolean(path)))],
    isMinimised: header.getUint32(0x3c, true) === MINIMISED,
    machine: narrowAt(blocks.get(BLOCKS.tracker) ?? new Uint8Array(), 8) || undefined,
    end: cursor.offset,
  };
}
