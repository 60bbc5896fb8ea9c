// Whether a file ends before its payload does, by the payload's own account.
import { BYTE_VALUES, countBytes, shannonEntropy } from '../../../bytes/byte-counts.ts';
import { viewOf } from '../../../bytes/bytes.ts';
import { KIB } from '../../../common/sizes.ts';
import { bundleManifestOffset } from './bundle-marker.ts';
import { readInnoTable } from './inno-table.ts';
import {
  appended,
  cabinetEnd,
  nsisEnd,
  pyInstallerCookie,
  sevenZipEnd,
  zipEnd,
  zipEntries,
  zlibStream,
} from './payloads.ts';
import type { Probe } from './probe.ts';
import type { StubId } from './stub-kind.ts';

export interface CutShort {
  /** At least so many. Absent where the lost end was the only part to state a length. */
  missingBytes?: number;
}

const BURN_HEADER_BYTES = 256;
const BURN_SIZES_AT = 48;
/** The version, the count of files and the bundle's id. */
const LEAST_MANIFEST_BYTES = 13;
const TAIL_BYTES = 4 * KIB;
/** Bits a byte. Padding, text and signatures stay below this. */
const COMPRESSED_ENTROPY = 7.5;
const SIGNATURE_ALIGNMENT = 8;

/** A WiX bundle: its stub, its dialogs' cabinet, the engine's own signature, the other cabinets. */
async function burnEnd(probe: Probe): Promise<number> {
  const { sections, directories } = probe.layout;
  const section = sections.find(({ name }) => name === '.wixburn');
  // A signature marks the file's end by itself.
  if (!section || directories.certificate) return 0;
  const header = viewOf(await probe.bytes(section.offset, BURN_HEADER_BYTES));
  if (header.byteLength < BURN_HEADER_BYTES) return 0;
  const field = (offset: number): number => header.getUint32(offset, true);
  const length = Math.min(field(44), (BURN_HEADER_BYTES - BURN_SIZES_AT) / 4);
  const [dialogs = 0, ...others] = Array.from({ length }, (_, i) => field(BURN_SIZES_AT + 4 * i));
  const engineEnd = Math.max(field(24) + dialogs, field(32) + field(36));
  // WiX keeps the engine alone for uninstalling, with this header unchanged.
  if (Math.abs(probe.source.size - engineEnd) < SIGNATURE_ALIGNMENT) return 0;
  return others.reduce((sum, size) => sum + size, engineEnd);
}

async function bundleEnd(probe: Probe, stub?: StubId): Promise<number> {
  const offset = stub === 'dotnet-host' ? await bundleManifestOffset(probe) : 0;
  return offset && offset + LEAST_MANIFEST_BYTES;
}

async function endsCompressed(probe: Probe): Promise<boolean> {
  const { offset, size } = appended(probe)!;
  if (size < TAIL_BYTES) return true;
  const counts = new Float64Array(BYTE_VALUES);
  countBytes(counts, await probe.bytes(offset + size - TAIL_BYTES, TAIL_BYTES));
  return shannonEntropy(counts) > COMPRESSED_ENTROPY;
}

/** These archives keep their index last. Their readers tell if it is only buried under padding. */
async function lacksIndex(probe: Probe, stub: StubId): Promise<boolean> {
  if (await zipEntries(probe)) return !(await zipEnd(probe)) && endsCompressed(probe);
  if (stub !== 'pyinstaller' || !(await zlibStream(probe))) return false;
  return !(await pyInstallerCookie(probe)) && endsCompressed(probe);
}

/** Stated lengths count without a known stub too, as stubs are often packed. */
export async function findCut(probe: Probe, stub?: StubId): Promise<CutShort | undefined> {
  const ends = await Promise.all([
    ...[nsisEnd, sevenZipEnd, cabinetEnd, burnEnd].map((statedEnd) => statedEnd(probe)),
    readInnoTable(probe).then((table) => table?.totalBytes ?? 0),
    bundleEnd(probe, stub),
  ]);
  const missingBytes = Math.max(...ends) - probe.source.size;
  if (missingBytes > 0) return { missingBytes };
  return stub && (await lacksIndex(probe, stub)) ? {} : undefined;
}
