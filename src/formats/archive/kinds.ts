// The kinds of archive and disk image that are opened, and how each is recognised.
import type { ByteSource } from '../../bytes/byte-source.ts';
import { asText, magic, startsWith } from '../../bytes/bytes.ts';
import { trailerOf } from '../apple/disk-image.ts';
import type { InputFile } from '../format.ts';
import { extensionOf } from '../names.ts';
import { ANY_TYPE } from './open.ts';
import { lastVolumeOfZip } from './zip-salvage.ts';

export interface ArchiveKind {
  /** The report's `file.format`, and its `file.type`. */
  format: string;
  type: string;
  /** 7-Zip's names for the ways to read it, in the order to try. */
  readAs: string[];
  /** Decides between the kinds, for a file that is built to be two at once. */
  extensions: RegExp;
  matches(file: InputFile): boolean | Promise<boolean>;
}

const SECTOR_BYTES = 512;
const MARK_BYTES = 16;
const VHD_MARK = 'conectix';
export const VHD_FOOTER_BYTES = SECTOR_BYTES;
/** Where ISO 9660 and UDF start, behind an area that may hold anything. */
export const VOLUME_DESCRIPTORS = 0x8000;

/** Whether one of the marks, written with a character for each byte, stands at that offset. */
function at(offset: number, ...marks: string[]): ArchiveKind['matches'] {
  return async ({ source, head }) => {
    if (offset >= source.size) return false;
    const end = offset + MARK_BYTES;
    const bytes =
      end <= head.length ? head.subarray(offset, end) : await source.read(offset, MARK_BYTES);
    return marks.some((mark) => startsWith(bytes, magic(mark)));
  };
}

const startsLikeZip = at(0, 'PK\x03\x04', 'PK\x05\x06', 'PK00PK', 'PK\x07\x08PK');
const startsWithVhdFooter = at(0, VHD_MARK);
const endsBootSector = at(SECTOR_BYTES - 2, '\x55\xaa');
const namesFat = [at(54, 'FAT'), at(82, 'FAT32')];

export async function endsWithVhdFooter(source: ByteSource): Promise<boolean> {
  const offset = source.size - VHD_FOOTER_BYTES;
  return offset > 0 && asText(await source.read(offset, VHD_MARK.length)) === VHD_MARK;
}

async function isZip(file: InputFile): Promise<boolean> {
  // Windows finds a zip's directory from its end, whatever stands before it.
  return (
    (await startsLikeZip(file)) ||
    (/^(zip|jar)$/.test(extensionOf(file.name)) && (await lastVolumeOfZip(file.source)) !== null)
  );
}

/** Tar has no mark before POSIX, but every header holds the sum of its own bytes. */
function isTar({ head }: InputFile): boolean {
  const stated = /^ *([0-7]{3,7})[ \0]/.exec(asText(head.subarray(148, 156)));
  if (!stated || head.length < SECTOR_BYTES) return false;
  const header = head.slice(0, SECTOR_BYTES).fill(0x20, 148, 156);
  return header.reduce((sum, byte) => sum + byte, 0) === parseInt(stated[1], 8);
}

async function isFat(file: InputFile): Promise<boolean> {
  return (await endsBootSector(file)) && ((await namesFat[0](file)) || namesFat[1](file));
}

async function isDisk(file: InputFile): Promise<boolean> {
  const hasTable = [0, 0x80].includes(file.head[446]) && file.source.size % SECTOR_BYTES === 0;
  return (await endsBootSector(file)) && (hasTable || at(3, 'NTFS    ')(file));
}

const isBzip2 = ({ head }: InputFile): boolean =>
  /^BZh[1-9](1AY&SY|.rE8P)/.test(asText(head.subarray(0, 10)));
const isCpio = ({ head }: InputFile): boolean =>
  /^(07070[12][\da-f]{104}|070707[0-7]{70})/i.test(asText(head.subarray(0, 110)));
const isLzh = ({ head }: InputFile): boolean =>
  head[20] <= 3 && /^-lh[0-7d]-$/.test(asText(head.subarray(2, 7)));
/** Its mark is only two bytes, but its header's size and kind follow. */
const isArj = ({ head }: InputFile): boolean =>
  head[0] === 0x60 && head[1] === 0xea && head[3] < 11 && head[10] === 2;

function kind(
  format: string,
  type: string,
  readAs: string[],
  extensions: RegExp,
  matches: ArchiveKind['matches'],
): ArchiveKind {
  return { format, type, readAs, extensions, matches };
}

// prettier-ignore
const KINDS = [
  kind('zip', 'ZIP archive', ['zip'], /^(zipx?|jar)$/, isZip),
  // An image is known by its end, and may start like the compressed data that comes first in it.
  kind('dmg', 'macOS disk image', [ANY_TYPE], /^dmg$/, async ({ source }) => (await trailerOf(source)) !== null),
  kind('7z', '7z archive', ['7z'], /^7z$/, at(0, "7z\xbc\xaf'\x1c")),
  kind('rar', 'RAR archive', ['rar5'], /^rar$/, at(0, 'Rar!\x1a\x07\x01')),
  kind('rar', 'RAR archive', ['rar'], /^rar$/, at(0, 'Rar!\x1a\x07\0')),
  kind('cab', 'Cabinet archive', ['cab'], /^(cab|msu)$/, at(0, 'MSCF\0\0\0\0')),
  kind('tar', 'Tar archive', ['tar'], /^tar$/, isTar),
  kind('cpio', 'Cpio archive', ['cpio'], /^cpio$/, isCpio),
  kind('ar', 'Unix archive (ar)', ['ar'], /^ar?$/, at(0, '!<arch>\n')),
  kind('squashfs', 'SquashFS disk image', ['squashfs'], /^(squashfs|snap)$/, at(0, 'hsqs')),
  kind('gz', 'Gzip archive', ['gzip'], /^t?gz$/, at(0, '\x1f\x8b\x08')),
  kind('xz', 'XZ archive', ['xz'], /^t?xz$/, at(0, '\xfd7zXZ\0')),
  kind('zst', 'Zstandard archive', ['zstd'], /^t?zst$/, at(0, '(\xb5/\xfd')),
  kind('bz2', 'Bzip2 archive', ['bzip2'], /^t?bz2?$/, isBzip2),
  kind('z', 'Unix compress archive', ['Z'], /^z$/, at(0, '\x1f\x9d\x90')),
  kind('arj', 'ARJ archive', ['arj'], /^arj$/, isArj),
  kind('lzh', 'LZH archive', ['lzh'], /^(lzh|lha)$/, isLzh),
  kind('chm', 'Compiled help file', ['chm'], /^chm$/, at(0, 'ITSF\x03\0\0\0', 'ITSF\x02\0\0\0')),
  kind('wim', 'Windows image (WIM)', ['wim'], /^wim$/, at(0, 'MSWIM\0\0\0')),
  kind('vhdx', 'Virtual disk (VHDX)', [ANY_TYPE], /^vhdx$/, at(0, 'vhdxfile')),
  kind('vhd', 'Virtual disk (VHD)', [ANY_TYPE], /^vhd$/, async (file) => (await startsWithVhdFooter(file)) || endsWithVhdFooter(file.source)),
  // Windows shows the UDF side of a disc that has both.
  kind('iso', 'ISO disc image', ['udf', 'iso'], /^(iso|img)$/, at(VOLUME_DESCRIPTORS + 1, 'CD001')),
  kind('udf', 'UDF disc image', ['udf'], /^(iso|img|udf)$/, at(VOLUME_DESCRIPTORS + 1, 'BEA01')),
  kind('fat', 'FAT disk image', ['fat'], /^(img|ima)$/, isFat),
  kind('disk', 'Disk image', [ANY_TYPE], /^img$/, isDisk),
];

/** Such a format holds one file, and no name for it. */
export const isCompressedStream = (format: string): boolean => /^(gz|xz|zst|bz2)$/.test(format);

async function firstMatch(kinds: ArchiveKind[], file: InputFile): Promise<ArchiveKind | null> {
  for (const kind of kinds) if (await kind.matches(file)) return kind;
  return null;
}

/** Null unless its name and its content agree. */
export function kindByName(file: InputFile): Promise<ArchiveKind | null> {
  const extension = extensionOf(file.name);
  return firstMatch(
    KINDS.filter(({ extensions }) => extensions.test(extension)),
    file,
  );
}

export async function kindOf(file: InputFile): Promise<ArchiveKind | null> {
  return (await kindByName(file)) ?? firstMatch(KINDS, file);
}

/** For an archive that has no name, as it lies inside another file. */
export async function kindOfContent(source: ByteSource): Promise<ArchiveKind | null> {
  return kindOf({ name: '', source, head: await source.read(0, SECTOR_BYTES) });
}

/** A piece of an archive that was cut into volumes, by the names that archivers give them. */
export function isVolumeName(name: string): boolean {
  return /\.(7z|zip|rar|tar|gz|iso)\.\d{3}$|\.z\d\d$/i.test(name);
}
