// The names of a zip's members that are not in UTF-8, which 7-Zip cannot print here.
import { sliceOf } from '../../bytes/byte-source.ts';
import { DamageError } from '../../bytes/damage.ts';
import { findZipEnd, zipEntriesIn, type ZipEntry } from '../../bytes/zip-directory.ts';
import { MAX_LISTING_BYTES } from './limits.ts';
import type { Archive } from './open.ts';

/** Code page 437 from 0x80 on. The format says that a name is in it, unless it is marked as UTF-8. */
export const DOS_CHARACTERS =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0';
const IS_UTF8 = 0x800;
/** These write UTF-8, and do not mark it. */
const [UNIX, MACOS] = [3, 19];

/** A backslash stays as it is, since in many code pages it is the second half of a letter. */
const dosText = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => DOS_CHARACTERS[byte - 0x80] ?? String.fromCharCode(byte)).join('');

async function entriesOf({ source, properties }: Archive): Promise<ZipEntry[]> {
  const size = Number(properties.Offset ?? 0) + Number(properties['Physical Size'] ?? source.size);
  const end = await findZipEnd(sliceOf(source, { offset: 0, size }));
  const offset = end ? (end.zip64At ?? end.at) - end.directory.size : -1;
  if (!end || offset < 0 || end.directory.size > MAX_LISTING_BYTES) return [];
  try {
    return [...zipEntriesIn(await source.read(offset, end.directory.size))];
  } catch (error) {
    if (error instanceof DamageError) return [];
    throw error;
  }
}

/** Gives such members their `decodedName`. */
export async function decodeZipNames(archive: Archive): Promise<void> {
  const { members } = archive;
  if (members.every(({ path }) => /^[ -~]*$/.test(path))) return;
  const entries = await entriesOf(archive);
  members.forEach((member, i) => {
    // 7-Zip lists the members in the directory's order.
    const entry = entries[i];
    if (entry?.offset !== member.offset || member.hasUnicodePath) return;
    const isUtf8 = entry.flags & IS_UTF8 || [UNIX, MACOS].includes(entry.system);
    const isWhole = isUtf8 && !member.path.includes('\ufffd');
    if (!isWhole && entry.rawName.some((byte) => byte >= 0x80))
      member.decodedName = dosText(entry.rawName);
  });
}
