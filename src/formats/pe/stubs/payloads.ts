// Checks that a stub's payload lies where it should.
import { sliceOf, type ByteRange } from '../../../bytes/byte-source.ts';
import { magic, startsWith, viewOf } from '../../../bytes/bytes.ts';
import { findZipEnd, LOCAL_HEADER, type ZipEnd } from '../../../bytes/zip-directory.ts';
import { readInnoTable } from './inno-table.ts';
import { findResource } from './look-up.ts';
import type { Probe } from './probe.ts';
import { KIB } from '../../../common/sizes.ts';

/**
 * Whether what a stub carries lies where its own header and the file's layout agree it should. A
 * payload may run past the end of the file: a download that was cut short is still that stub.
 */
export type PayloadCheck = (probe: Probe) => Promise<boolean>;

/** How much may stand around a payload: settings, padding or an archive's comment. */
const MARGIN_BYTES = 68 * KIB;
const NSIS_ALIGNMENT = 512;
const MAX_LENGTH = 2 ** 40;
/** A zlib stream's first two bytes are a multiple of this. */
const ZLIB_CHECK = 31;
const ZLIB_START = magic('\x78');
const INNO_ID = magic('Inno Setup Setup Data');
const CABINET = magic('MSCF');
export const PYINSTALLER_COOKIE = 'MEI\x0c\x0b\x0a\x0b\x0e';

/** What follows the sections, up to the certificates. */
export function appended({ layout }: Probe): ByteRange | undefined {
  return layout.regions.find(({ kind }) => kind === 'overlay');
}

/** A header's bytes, where it lies, and where the appended data starts and ends. */
interface Hit {
  header: DataView;
  at: number;
  start: number;
  end: number;
}

/** The headers that start so, near one edge of the appended data. */
async function hitsNear(
  probe: Probe,
  edge: 'start' | 'end',
  signature: string,
  headerBytes: number,
): Promise<Hit[]> {
  const span = appended(probe);
  if (!span) return [];
  const [start, end] = [span.offset, span.offset + span.size];
  const length = Math.min(span.size, MARGIN_BYTES);
  const offset = edge === 'start' ? start : end - length;
  const [bytes, wanted] = [await probe.bytes(offset, length), magic(signature)];
  const hits: Hit[] = [];
  for (let i = 0; i + headerBytes <= bytes.length; i++) {
    if (bytes[i] !== wanted[0] || !startsWith(bytes, wanted, i)) continue;
    hits.push({ header: viewOf(bytes.subarray(i, i + headerBytes)), at: offset + i, start, end });
  }
  return hits;
}

/** Whether such a header `fits`. */
function search(
  edge: 'start' | 'end',
  signature: string,
  headerBytes: number,
  fits: (hit: Hit) => boolean = () => true,
): PayloadCheck {
  return async (probe) => (await hitsNear(probe, edge, signature, headerBytes)).some(fits);
}

/** Where a payload ends by its own account, or 0 if there is none of its kind. */
type StatedEnd = (probe: Probe) => Promise<number>;

/** `endOf` gives 0 for a header that is not valid. The first valid one counts. */
function statedEnd(signature: string, headerBytes: number, endOf: (hit: Hit) => number): StatedEnd {
  return async (probe) =>
    (await hitsNear(probe, 'start', signature, headerBytes)).map(endOf).find(Boolean) ?? 0;
}

/** The payload takes up the appended data, and leaves no room for something else behind it. */
function fills(payloadEnd: StatedEnd): PayloadCheck {
  return async (probe) => {
    const [span, end] = [appended(probe), await payloadEnd(probe)];
    return span !== undefined && end > 0 && end >= span.offset + span.size - MARGIN_BYTES;
  };
}

function startsAtEdge(payloadStart: number, start: number): boolean {
  return start <= payloadStart && payloadStart <= start + MARGIN_BYTES;
}

export function anyOf(...checks: PayloadCheck[]): PayloadCheck {
  return async (probe) => {
    for (const check of checks) if (await check(probe)) return true;
    return false;
  };
}

/** A stub as its maker ships it, or one that keeps its payload in files beside it. */
export const nothingAppended: PayloadCheck = async (probe) => appended(probe) === undefined;

export function appendedAfter(signature: string): PayloadCheck {
  return search('start', signature, signature.length);
}

export function resourceStarting(
  type: number | string,
  name: number | string,
  signature: string,
): PayloadCheck {
  return async (probe) => {
    const span = await findResource(probe, type, name);
    return span !== null && probe.hasAt(span.offset, magic(signature));
  };
}

/** Four bytes of flags come before the signature; the payload's whole length comes last. */
export const nsisEnd = statedEnd('\xef\xbe\xad\xdeNullsoftInst', 24, ({ header, at }) => {
  const first = at - 4;
  return first % NSIS_ALIGNMENT === 0 ? first + header.getUint32(20, true) : 0;
});
export const nsisData = fills(nsisEnd);

/** The 32-byte header gives the offset and the size of the index, which ends the archive. */
export const sevenZipEnd = statedEnd("7z\xbc\xaf'\x1c\0", 32, ({ header, at }) => {
  const length = header.getBigUint64(12, true) + header.getBigUint64(20, true);
  // In a program that only mentions the signature, other bytes follow it.
  return header.getUint8(7) <= 4 && length < MAX_LENGTH ? at + 32 + Number(length) : 0;
});
export const sevenZipArchive = fills(sevenZipEnd);

/** The length follows the signature, and the format's version is always 1.3. */
export const cabinetEnd = statedEnd('MSCF\0\0\0\0', 26, ({ header, at }) =>
  header.getUint16(24, true) === 0x103 ? at + header.getUint32(8, true) : 0,
);

/** Whether a zip's closing record that `fits` lies near the end of the appended data. */
function closesZip(fits: (end: ZipEnd, start: number) => boolean): PayloadCheck {
  return async (probe) => {
    const span = appended(probe);
    if (!span) return false;
    const data = sliceOf(probe.source, span);
    return (await findZipEnd(data, MARGIN_BYTES, (end) => fits(end, span.offset))) !== null;
  };
}

/** The closing record gives the size and offset of the index, from the archive's start or the file's. */
export const zipArchive = closesZip(({ at, zip64At = at, directory }, start) => {
  const base = start + zip64At - directory.size - directory.offset;
  return base === 0 || startsAtEdge(base, start);
});

export const zipEnd = closesZip(() => true);

export const zipEntries: PayloadCheck = async (probe) => {
  const span = appended(probe);
  return span !== undefined && probe.hasAt(span.offset, LOCAL_HEADER);
};

/** The closing cookie gives the archive's length and its index's place in it, big-endian. */
export const pyInstallerArchive = search('end', PYINSTALLER_COOKIE, 24, (hit) => {
  const indexEnd = hit.header.getUint32(12) + hit.header.getUint32(16);
  return indexEnd < hit.header.getUint32(8) && startsAtEdge(hit.at - indexEnd, hit.start);
});

export const pyInstallerCookie = search('end', PYINSTALLER_COOKIE, 24);

/** A PyInstaller archive that was cut short has lost its cookie, but opens with a zlib stream. */
export const zlibStream: PayloadCheck = async (probe) => {
  const span = appended(probe);
  if (!span) return false;
  const bytes = await probe.bytes(span.offset, 2);
  return (
    bytes.length === 2 &&
    startsWith(bytes, ZLIB_START) &&
    viewOf(bytes).getUint16(0) % ZLIB_CHECK === 0
  );
};

export const innoData: PayloadCheck = async (probe) => {
  const [span, table] = [appended(probe), await readInnoTable(probe)];
  if (!span || !table) return false;
  if (table.setupAt + INNO_ID.length > probe.source.size) return true;
  return table.setupAt >= span.offset && probe.hasAt(table.setupAt, INNO_ID);
};

/** The .wixburn section gives the stub's size, and a cabinet starts there. */
export const burnCabinet: PayloadCheck = async (probe) => {
  const section = probe.layout.sections.find(({ name }) => name === '.wixburn');
  const span = appended(probe);
  if (!section || !span) return false;
  const header = await probe.bytes(section.offset, 28);
  if (header.length < 28 || !startsWith(header, magic('\x00\x43\xf1\x00'))) return false;
  const stubSize = viewOf(header).getUint32(24, true);
  return startsAtEdge(stubSize, span.offset) && probe.hasAt(stubSize, CABINET);
};
