// An installer writes its uninstaller behind a copy of its own header. If the installer is signed,
// that header points to a certificate table which the uninstaller never had.
import { magic, startsWith, viewOf } from '../../bytes/bytes.ts';
import type { Reader } from '../../bytes/reader.ts';
import type { Headers } from './headers.ts';
import { ALIGNMENT_BYTES } from './regions.ts';
import type { Section } from './sections.ts';

/** NSIS's data starts with flags, a signature and two lengths, of which the second is its own. */
const NSIS = { bytes: 28, alignment: 512, uninstallFlag: 1, signatureAt: 4, lengthAt: 24 };
const NSIS_SIGNATURE = magic('\xef\xbe\xad\xdeNullsoftInst');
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
  const header = await reader.bytes(start, NSIS.bytes);
  return (
    header.length === NSIS.bytes &&
    startsWith(header, NSIS_SIGNATURE, NSIS.signatureAt) &&
    (header[0] & NSIS.uninstallFlag) !== 0 &&
    start + viewOf(header).getUint32(NSIS.lengthAt, true) === fileSize
  );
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
