import type { ByteRange } from '../../../bytes/byte-source.ts';
import { magic, startsWith, viewOf } from '../../../bytes/bytes.ts';
import { readUnsigned } from '../headers.ts';
import { RAW_DATA } from '../resource-format.ts';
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
const INNO_TABLE_ID = 11111;
/** The field in each version of Inno Setup's offset table that locates the setup data. */
const INNO_DATA_FIELD: Partial<Record<number, [offset: number, width: number]>> = {
  1: [32, 4],
  2: [40, 8],
};
const INNO_TABLE_BYTES = 48;
/** A zlib stream's first two bytes are a multiple of this. */
const ZLIB_CHECK = 31;
const ZLIB_START = magic('\x78');
const CABINET = magic('MSCF');
const ZIP_ENTRY = magic('PK\x03\x04');

/** What follows the sections, up to the certificates. */
function appended({ layout }: Probe): ByteRange | undefined {
  return layout.regions.find(({ kind }) => kind === 'overlay');
}

/** A header's bytes, where it lies, and where the appended data starts and ends. */
interface Hit {
  header: DataView;
  at: number;
  start: number;
  end: number;
}

/** Looks near one edge of the appended data for a header that starts so and that `fits`. */
function search(
  edge: 'start' | 'end',
  signature: string,
  headerBytes: number,
  fits: (hit: Hit, probe: Probe) => boolean,
): PayloadCheck {
  const wanted = magic(signature);
  return async (probe) => {
    const span = appended(probe);
    if (!span) return false;
    const [start, end] = [span.offset, span.offset + span.size];
    const length = Math.min(span.size, MARGIN_BYTES);
    const offset = edge === 'start' ? start : end - length;
    const bytes = await probe.bytes(offset, length);
    for (let i = 0; i + headerBytes <= bytes.length; i++) {
      if (bytes[i] !== wanted[0] || !startsWith(bytes, wanted, i)) continue;
      const header = viewOf(bytes.subarray(i, i + headerBytes));
      if (fits({ header, at: offset + i, start, end }, probe)) return true;
    }
    return false;
  };
}

/** The payload takes up the appended data, and leaves no room for something else behind it. */
function fills(payloadEnd: number, end: number): boolean {
  return payloadEnd >= end - MARGIN_BYTES;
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
  return search('start', signature, signature.length, () => true);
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
export const nsisData = search(
  'start',
  '\xef\xbe\xad\xdeNullsoftInst',
  24,
  ({ header, at, end }) => {
    const first = at - 4;
    return first % NSIS_ALIGNMENT === 0 && fills(first + header.getUint32(20, true), end);
  },
);

/** The 32-byte header gives the offset and the size of the index, which ends the archive. */
export const sevenZipArchive = search('start', "7z\xbc\xaf'\x1c", 32, ({ header, at, end }) => {
  const length = header.getBigUint64(12, true) + header.getBigUint64(20, true);
  return fills(at + header.byteLength + Number(length), end);
});

/** The closing record gives the size and offset of the index, from the archive's start or the file's. */
export const zipArchive = search('end', 'PK\x05\x06', 22, ({ header, at, start }) => {
  const base = at - header.getUint32(12, true) - header.getUint32(16, true);
  return base === 0 || startsAtEdge(base, start);
});

export const zipEntries: PayloadCheck = async (probe) => {
  const span = appended(probe);
  return span !== undefined && probe.hasAt(span.offset, ZIP_ENTRY);
};

/** The closing cookie gives the archive's length and its index's place in it, big-endian. */
export const pyInstallerArchive = search('end', 'MEI\x0c\x0b\x0a\x0b\x0e', 24, (hit) => {
  const indexEnd = hit.header.getUint32(12) + hit.header.getUint32(16);
  return indexEnd < hit.header.getUint32(8) && startsAtEdge(hit.at - indexEnd, hit.start);
});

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
  const [span, resource] = [appended(probe), await findResource(probe, RAW_DATA, INNO_TABLE_ID)];
  if (!span || !resource) return false;
  const table = await probe.bytes(resource.offset, INNO_TABLE_BYTES);
  if (table.length < INNO_TABLE_BYTES || !startsWith(table, magic('rDlPtS'))) return false;
  const field = INNO_DATA_FIELD[viewOf(table).getUint32(12, true)];
  if (field === undefined) return false;
  const offset = readUnsigned(viewOf(table), ...field);
  if (offset >= probe.source.size) return true;
  return offset >= span.offset && probe.hasAt(offset, magic('Inno Setup Setup Data'));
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
