// An installer writes its uninstaller behind a copy of its own header. If the installer is signed,
// that header points to a certificate table which the uninstaller never had.
import { magic, startsWith, viewOf } from '../../bytes/bytes.ts';
import type { Reader } from '../../bytes/reader.ts';
import { KIB } from '../../common/sizes.ts';
import type { Headers } from './headers.ts';
import { ALIGNMENT_BYTES } from './regions.ts';
import type { Section } from './sections.ts';

/** NSIS's data starts with flags, a signature and two lengths, of which the second is its own. */
const NSIS = { bytes: 28, alignment: 512, uninstallFlag: 1, signatureAt: 4, lengthAt: 24 };
const NSIS_SIGNATURE = magic('\xef\xbe\xad\xdeNullsoftInst');
/** Some stubs leave a gap between their sections and the data. */
const NSIS_SEARCH_BYTES = 64 * KIB;
const INNO_MODE_OFFSET = 0x30;
const INNO_UNINSTALLER = magic('InUn');

/** Whether the file says that it is an uninstaller, and ends where it should. */
async function isWholeUninstaller(
  reader: Reader,
  dataStart: number,
  fileSize: number,
): Promise<boolean> {
  if (startsWith(await reader.bytes(INNO_MODE_OFFSET, 4), INNO_UNINSTALLER))
    return dataStart <= fileSize;
  const start = Math.ceil(dataStart / NSIS.alignment) * NSIS.alignment;
  const bytes = await reader.bytes(start, NSIS_SEARCH_BYTES);
  for (let at = 0; at + NSIS.bytes <= bytes.length; at += NSIS.alignment) {
    if (!startsWith(bytes, NSIS_SIGNATURE, at + NSIS.signatureAt)) continue;
    const end = start + at + viewOf(bytes).getUint32(at + NSIS.lengthAt, true);
    return (bytes[at] & NSIS.uninstallFlag) !== 0 && end === fileSize;
  }
  return false;
}

export async function keepsInstallerHeader(
  reader: Reader,
  { directories: { certificate } }: Headers,
  sections: Section[],
  fileSize: number,
): Promise<boolean> {
  // A signature of its own would follow at once.
  if (!certificate?.size || certificate.address < fileSize + ALIGNMENT_BYTES) return false;
  const dataStart = Math.max(0, ...sections.map(({ offset, rawSize }) => offset + rawSize));
  return isWholeUninstaller(reader, dataStart, fileSize);
}
