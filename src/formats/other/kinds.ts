// What a file that no format reads seems to be, by its first bytes and by its name.
import { fileTypeFromBuffer } from 'file-type/core';
import { asText, magic, startsWith } from '../../bytes/bytes.ts';
import { decodeText } from '../../bytes/text.ts';
import type { Medium } from '../finding.ts';
import type { Identity, InputFile } from '../format.ts';
import { extensionOf, isInterpreted, runsWhenOpened } from '../names.ts';

/** The control characters that no text holds. */
// eslint-disable-next-line no-control-regex
const NOT_TEXT = /[\0-\x08\x0e-\x19\x1c-\x1f]/;
const APPLE_DOUBLE = magic('\x00\x05\x16\x07');
const SHEBANG = magic('#!');
/** Plain data that travels with ordinary files and signed mail, and that file-type does not know. */
const COMPANIONS: Partial<Record<string, [mark: string, type: string]>> = {
  ds_store: ['Bud1', 'macOS folder settings'],
  p7s: ['*\x86H\x86\xf7\r\x01\x07\x02', 'Digital signature'],
};
const MEDIA = /^(image|audio|video|font)\//;
/** Sounds, films and fonts whose MIME type does not say so. */
const OTHER_MEDIA = /^(ogx|asf|rm|mxf|eot)$/;

const MEDIUMS: Partial<Record<string, Medium>> = {
  image: 'picture',
  audio: 'sound',
  video: 'video',
  font: 'font',
};

type Active = [type: string, role: Identity['role']];

/** By file-type's extension: what can run, or can hold what does. */
const ACTIVE_TYPES: Partial<Record<string, Active>> = {
  exe: ['DOS or 16-bit program', 'program'],
  elf: ['Damaged Linux program', 'program'],
  macho: ['Damaged macOS program', 'program'],
  swf: ['Flash program', 'program'],
  apk: ['Android app', 'program'],
  jar: ['Java archive', 'program'],
  crx: ['Browser extension', 'program'],
  dmg: ['macOS disk image', 'archive'],
  cfb: ['Compound file', 'document'],
  pdf: ['PDF document', 'document'],
  rtf: ['RTF document', 'document'],
};
const OTHER_ARCHIVES =
  /^(7z|rar|tar|tar\.gz|gz|bz2|xz|zst|cab|arj|ace|lz|lz4|lzh|Z|deb|rpm|ar|cpio|asar|pst)$/;

/** More of the same, which file-type does not know, by their first bytes. */
// prettier-ignore
const ACTIVE_MARKS: [mark: string, format: string, ...Active][] = [
  ['xar!', 'xar', 'macOS package (XAR)', 'archive'],
  ['KDMV', 'vmdk', 'Virtual disk (VMDK)', 'archive'],
  ['QFI\xfb', 'qcow', 'Virtual disk (QCOW)', 'archive'],
  ['<<< Oracle VM', 'vdi', 'Virtual disk (VDI)', 'archive'],
  ['ISc(', 'installshield', 'InstallShield archive', 'archive'],
  ['SZDD\x88', 'szdd', 'Compressed file (SZDD)', 'archive'],
  ['7kSt', 'zpaq', 'ZPAQ archive', 'archive'],
  ['ALZ\x01', 'alz', 'ALZip archive', 'archive'],
  ['EGGA', 'egg', 'ALZip archive', 'archive'],
  ['StuffIt', 'sit', 'StuffIt archive', 'archive'],
  ['FasdUAS', 'scpt', 'Compiled AppleScript', 'script'],
  ['dex\n0', 'dex', 'Android code', 'program'],
  ['\0\x01\0\0Standard ', 'access', 'Access database', 'document'],
];

/** By their extensions: files that hold others, or code, and that only their bytes could clear. */
const NAMED_ACTIVE: [RegExp, Identity['role']][] = [
  [
    /^(zipx?|7z|rar|r\d\d|tar|t?gz|t?bz2?|t?xz|t?zst|lz|lz4|lzma|lzo|lzh|lha|z|cab|arj|ace|arc|alz|egg|zpaq|pea|sitx?|cpio|xar|deb|rpm|pkg|iso|img|udf|dmg|vhdx?|vmdk|vdi|qcow2|wim|esd|swm|daa|isz|nrg|uif|asar)$/,
    'archive',
  ],
  [/^(emlx?|msg|oft|mbox|pst|ost|tnef|p7m)$/, 'mail'],
  [
    /^(pdf|rtf|do[ct][xm]?|xl[st][xmb]?|xlam?|p[po][ts][xm]?|ppam?|od[tspg]|pub|vs[dst][xm]?|accd[ber]|md[be]|onepkg|hwpx?|[sx]?html?|svg|mht(ml)?)$/,
    'document',
  ],
  [/^(dll|sys|ocx|drv|efi|msu|(appx|msix)(bundle)?|apk|ipa|crx|xpi|vsix|appimage|run)$/, 'program'],
];
/** Texts that an unpacker turns into files, or that the system acts on. */
const ACTIVE_TEXT =
  /^(uue?|xxe|b64|hqx|ync|website|theme|wsc|webloc|inetloc|fileloc|terminal|wflow|ipynb)$/;

/** macOS keeps a file's attributes in one of these, under that file's own name. */
export const isAppleDouble = (head: Uint8Array): boolean => startsWith(head, APPLE_DOUBLE);

export function isText(head: Uint8Array): boolean {
  return !NOT_TEXT.test(decodeText(head));
}

export interface OtherKind extends Identity {
  /** Its bytes show it to be a text, a picture, a sound, a font or the like. */
  isInert?: boolean;
  medium?: Medium;
}

function describeByContent(known: { ext: string; mime: string }): OtherKind {
  const { ext: format, mime } = known;
  const [type, role] = ACTIVE_TYPES[format] ?? [];
  if (type && role) return { format: format === 'exe' ? 'dos' : format, type, role };
  const name = format.toUpperCase();
  if (OTHER_ARCHIVES.test(format)) return { format, type: `${name} archive`, role: 'archive' };
  const media = MEDIA.exec(mime)?.[1];
  const isPackage = /zip|officedocument|opendocument|macroenabled/i.test(mime);
  const isInert = media !== undefined || OTHER_MEDIA.test(format);
  return {
    format,
    type: `${name} ${media ?? 'file'}`,
    role: isPackage ? 'document' : 'data',
    isInert,
    medium: /^(jpg|heic|cr2|cr3|nef|arw|dng)$/.test(format) ? 'photo' : MEDIUMS[media ?? ''],
  };
}

function describeByMark(head: Uint8Array, extension: string): OtherKind | undefined {
  const start = asText(head.subarray(0, 16));
  const [, format, type, role] = ACTIVE_MARKS.find(([mark]) => start.startsWith(mark)) ?? [];
  if (format) return { format, type: type!, role: role! };
  const [mark, companion] = Object.hasOwn(COMPANIONS, extension) ? COMPANIONS[extension]! : [];
  const isCompanion = mark && companion && start.includes(mark);
  return isCompanion
    ? { format: extension, type: companion, role: 'data', isInert: true }
    : undefined;
}

export async function describeOther({ name, head }: Omit<InputFile, 'source'>): Promise<OtherKind> {
  if (head.length === 0) return { format: 'empty', type: 'Empty file', role: 'data' };
  if (isAppleDouble(head)) {
    return { format: 'apple-double', type: 'macOS file attributes', role: 'data', isInert: true };
  }
  const extension = extensionOf(name);
  const named = (role: Identity['role']): OtherKind => ({
    format: 'unknown',
    type: `.${extension} file`,
    role,
  });
  const runs =
    isInterpreted(name) ||
    (runsWhenOpened(name) && extension !== 'exe') ||
    (extension === '' && startsWith(head, SHEBANG));
  // The library throws where a format's own structure breaks off; that is just an unknown type.
  const known = await fileTypeFromBuffer(head).catch(() => undefined);
  // A few letters, or a byte-order mark, are enough to pass for some binary formats.
  if (isText(head) && !['pdf', 'rtf'].includes(known?.ext ?? '')) {
    if (runs) return { format: 'script', type: 'Script', role: 'script' };
    if (ACTIVE_TEXT.test(extension)) return named('document');
    return { format: 'text', type: 'Text or script', role: 'data', isInert: true, medium: 'text' };
  }
  const kind = describeByMark(head, extension) ?? (known && describeByContent(known));
  if (kind && kind.role !== 'data') return kind;
  // Windows goes by the name, whatever the first bytes pose as.
  if (runs) return named('script');
  const [, role] = NAMED_ACTIVE.find(([pattern]) => pattern.test(extension)) ?? [];
  if (role && !kind?.isInert) return named(role);
  return kind ?? { format: 'unknown', type: 'Unknown data', role: 'data' };
}
