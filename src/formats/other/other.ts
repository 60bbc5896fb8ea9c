// Every file that no format reads: plain data, and kinds of code that are only named.
import { fileTypeFromBuffer } from 'file-type/core';
import { asText, magic, startsWith } from '../../bytes/bytes.ts';
import { decodeText } from '../../bytes/text.ts';
import type { Finding } from '../../verdict/finding.ts';
import { carve } from '../carve.ts';
import { childAt } from '../child.ts';
import { formatHex } from '../../common/format.ts';
import type { Format, Identity, Part, Specimen } from '../format.ts';
import { extensionOf, runsWhenOpened } from '../names.ts';

/** The control characters that no text holds. */
// eslint-disable-next-line no-control-regex
const NOT_TEXT = /[\0-\x08\x0e-\x19\x1c-\x1f]/;
const APPLE_DOUBLE = magic('\x00\x05\x16\x07');
/** Plain data that travels with ordinary files and signed mail, and that file-type does not know. */
const COMPANIONS: Partial<Record<string, [mark: string, type: string]>> = {
  ds_store: ['Bud1', 'macOS folder settings'],
  p7s: ['*\x86H\x86\xf7\r\x01\x07\x02', 'Digital signature'],
};
const MEDIA = /^(image|audio|video|font)\//;

/** By file-type's extension: what can run, or can hold what does. */
const ACTIVE_TYPES: Partial<Record<string, [type: string, role: Identity['role']]>> = {
  exe: ['DOS or 16-bit program', 'program'],
  elf: ['Linux program (ELF)', 'program'],
  macho: ['macOS program (Mach-O)', 'program'],
  class: ['Java class', 'program'],
  swf: ['Flash program', 'program'],
  apk: ['Android app', 'program'],
  jar: ['Java archive', 'program'],
  crx: ['Browser extension', 'program'],
  dmg: ['macOS disk image', 'archive'],
  cfb: ['Compound file', 'document'],
  chm: ['Compiled help file', 'document'],
  pdf: ['PDF document', 'document'],
  rtf: ['RTF document', 'document'],
};
const OTHER_ARCHIVES =
  /^(7z|rar|tar|tar\.gz|gz|bz2|xz|zst|cab|arj|ace|lz|lz4|lzh|Z|deb|rpm|ar|cpio|asar|pst)$/;
/** Source code that an interpreter runs, where one is installed. */
const SCRIPT_EXTENSIONS =
  /^(py|pyw|pyc|pyz|sh|bash|command|pl|rb|php|lua|au3|a3x|ahk|desktop|applescript|scpt)$/;
const SHEBANG = magic('#!');

/** macOS keeps a file's attributes in one of these, under that file's own name. */
export const isAppleDouble = (head: Uint8Array): boolean => startsWith(head, APPLE_DOUBLE);

export function isText(head: Uint8Array): boolean {
  return !NOT_TEXT.test(decodeText(head));
}

function describeByContent(known: { ext: string; mime: string }): Identity {
  const { ext: format, mime } = known;
  const [type, role] = ACTIVE_TYPES[format] ?? [];
  if (type && role) return { format: format === 'exe' ? 'dos' : format, type, role };
  const name = format.toUpperCase();
  if (OTHER_ARCHIVES.test(format)) return { format, type: `${name} archive`, role: 'archive' };
  const media = MEDIA.exec(mime)?.[1];
  const isPackage = /zip|officedocument|opendocument|macroenabled/i.test(mime);
  return { format, type: `${name} ${media ?? 'file'}`, role: isPackage ? 'document' : 'data' };
}

export async function describeOther({ name, head }: Omit<Specimen, 'source'>): Promise<Identity> {
  if (head.length === 0) return { format: 'empty', type: 'Empty file', role: 'data' };
  if (isAppleDouble(head)) {
    return { format: 'apple-double', type: 'macOS file attributes', role: 'data' };
  }
  const extension = extensionOf(name);
  const runs =
    SCRIPT_EXTENSIONS.test(extension) ||
    (runsWhenOpened(name) && extension !== 'exe') ||
    (extension === '' && startsWith(head, SHEBANG));
  // The library throws where a format's own structure breaks off; that is just an unknown type.
  const known = await fileTypeFromBuffer(head).catch(() => undefined);
  // A few letters, or a byte-order mark, are enough to pass for some binary formats.
  if (isText(head) && !['pdf', 'rtf'].includes(known?.ext ?? '')) {
    return runs
      ? { format: 'script', type: 'Script', role: 'script' }
      : { format: 'text', type: 'Text or script', role: 'data' };
  }
  const identity = known && describeByContent(known);
  // Windows goes by the name, whatever the first bytes pose as.
  if (runs && (identity?.role ?? 'data') === 'data') {
    return { format: 'unknown', type: `.${extension} file`, role: 'script' };
  }
  const [mark, type] = Object.hasOwn(COMPANIONS, extension) ? COMPANIONS[extension]! : [];
  if (mark && type && asText(head.subarray(0, 16)).includes(mark)) {
    return { format: extension, type, role: 'data' };
  }
  return identity ?? { format: 'unknown', type: 'Unknown data', role: 'data' };
}

function whatItIs(name: string, { format, type }: Identity): Finding {
  if (format === 'empty') return { code: 'empty', severity: 'info' };
  if (extensionOf(name) === 'exe' && format !== 'apple-double') {
    return { code: 'not-a-program', severity: 'info', type };
  }
  return { code: format === 'unknown' ? 'unknown-data' : 'inert', severity: 'info', type };
}

export async function* hiddenFiles({ source }: Specimen): AsyncGenerator<Part> {
  for await (const found of carve(source, { offset: 1, size: source.size - 1 }, { fit: 'loose' })) {
    yield 'code' in found ? found : childAt(`hidden at ${formatHex(found.offset)}`, source, found);
  }
}

export const other: Pick<Format, 'read'> = {
  async read(file) {
    const identity = await describeOther(file);
    if (identity.role !== 'data') return { gaps: [{ code: 'unsupported', type: identity.type }] };
    return { findings: [whatItIs(file.name, identity)], parts: hiddenFiles(file) };
  },
};
