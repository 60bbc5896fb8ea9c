// The two indexes of a PyInstaller program: that of its archive, and that of the modules in it.
import { endOf, sliceOf, type ByteRange, type ByteSource } from '../../bytes/byte-source.ts';
import { asText, magic, startsWith, viewOf } from '../../bytes/bytes.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { DamageError } from '../../bytes/damage.ts';
import { textUpToZero } from '../../bytes/reader.ts';
import { KIB, MIB } from '../../common/sizes.ts';
import { checkRows, readIndex } from '../bundles/tables.ts';
import { childPath } from '../bundles/stock.ts';
import { PYINSTALLER_COOKIE } from '../pe/stubs/payloads.ts';
import { unmarshal } from './marshal.ts';

/** Since PyInstaller 2.1, the name of Python's library follows the cookie's numbers. */
const [COOKIE_BYTES, LIBRARY_NAME_BYTES] = [24, 64];
const ENTRY_FIELD_BYTES = 18;
const PYZ_HEADER_BYTES = 12;
export const NEAR_THE_END_BYTES = 68 * KIB;

export interface PyInstallerEntry {
  name: string;
  /** `s` script, `m` or `M` module, `z` archive of modules, `o` option, `b` binary, `x` data. */
  type: string;
  stored: ByteSource;
  /** Null if it is not compressed. */
  inflatedSize: number | null;
}

export interface PyInstallerArchive {
  range: ByteRange;
  /** Such as [3, 12]. */
  python: number[];
  entries: PyInstallerEntry[];
}

/** The last one, as the bootloader searches from the end. */
export async function findCookie(source: ByteSource, range: ByteRange): Promise<number | null> {
  for (
    let end = endOf(range), step = NEAR_THE_END_BYTES;
    end > range.offset;
    end -= step, step = 4 * MIB
  ) {
    const from = Math.max(range.offset, end - step);
    const bytes = await source.read(from, end - from + PYINSTALLER_COOKIE.length - 1);
    const at = asText(bytes).lastIndexOf(PYINSTALLER_COOKIE);
    if (at >= 0) return from + at;
  }
  return null;
}

/** All its numbers are big-endian, and count from the archive's start. */
export async function readArchive(
  source: ByteSource,
  cookieAt: number,
): Promise<PyInstallerArchive> {
  const cookie = viewOf(await readIndex(source, { offset: cookieAt, size: COOKIE_BYTES }));
  const [size, indexAt, indexBytes, version] = [8, 12, 16, 20].map((at) => cookie.getUint32(at));
  const hasName = /python/i.test(
    asText(await source.read(cookieAt + COOKIE_BYTES, LIBRARY_NAME_BYTES)),
  );
  const isOld = !hasName && indexAt + indexBytes + COOKIE_BYTES === size;
  const range = { offset: cookieAt + COOKIE_BYTES + (isOld ? 0 : LIBRARY_NAME_BYTES) - size, size };
  if (range.offset < 0) throw new DamageError('past-the-end');
  const archive = sliceOf(source, range);
  const index = new Cursor(
    await readIndex(archive, { offset: indexAt, size: indexBytes }),
    0,
    false,
  );
  const entries: PyInstallerEntry[] = [];
  while (index.left > 0) {
    const [length, offset, storedBytes, size] = Array.from({ length: 4 }, () => index.uint32());
    const [isCompressed, type] = [index.uint8(), String.fromCharCode(index.uint8())];
    const name = childPath(textUpToZero(index.bytes(length - ENTRY_FIELD_BYTES)));
    const stored = sliceOf(archive, { offset, size: storedBytes });
    if (stored.size < storedBytes) throw new DamageError('bad-pointer');
    checkRows(entries.push({ name, type, stored, inflatedSize: isCompressed ? size : null }));
  }
  const base = version >= 100 ? 100 : 10;
  return { range, python: [Math.floor(version / base), version % base], entries };
}

export interface Pyz {
  /** The first bytes of this Python's .pyc files. */
  formatNumber: Uint8Array;
  /** Each is a zlib stream. */
  modules: { name: string; stored: ByteSource }[];
}

export async function readPyz(source: ByteSource): Promise<Pyz> {
  const header = await readIndex(source, { offset: 0, size: PYZ_HEADER_BYTES });
  const offset = viewOf(header).getUint32(8);
  if (!startsWith(header, magic('PYZ\0')) || offset > source.size) {
    throw new DamageError('invalid');
  }
  const rows = unmarshal(
    new Cursor(await readIndex(source, { offset, size: source.size - offset })),
  );
  const modules = (Array.isArray(rows) ? rows : [null]).map((row) => {
    const [name, place] = Array.isArray(row) ? row : [];
    const [, offset, size] = Array.isArray(place) ? place : [];
    if (typeof name !== 'string' || typeof offset !== 'number' || typeof size !== 'number') {
      throw new DamageError('bad-pointer');
    }
    return { name: childPath(name), stored: sliceOf(source, { offset, size }) };
  });
  return { formatNumber: header.subarray(4, 8), modules };
}
