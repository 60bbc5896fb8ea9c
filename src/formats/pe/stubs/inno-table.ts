// The table in Inno Setup's loader that says where the parts of the installer lie.
import { magic, startsWith, viewOf } from '../../../bytes/bytes.ts';
import { readUnsigned } from '../headers.ts';
import { RAW_DATA } from '../resource-format.ts';
import { findResource } from './look-up.ts';
import type { Probe } from './probe.ts';

export interface InnoTable {
  /** The length of the whole installer, without a signature. */
  totalBytes: number;
  /** The compressed setup program, which the loader starts. */
  engineAt: number;
  /** The list of files and settings. */
  setupAt: number;
  /** The files themselves; 0 if they are in .bin files beside the installer. */
  filesAt: number;
}

const RESOURCE_ID = 11111;
const TABLE_BYTES = 64;
/** By the table's version: how wide its offsets are, and where the four above lie. */
const FIELDS: Partial<Record<number, [width: number, offsets: number[]]>> = {
  1: [4, [16, 20, 32, 36]],
  2: [8, [16, 24, 40, 48]],
};

export async function readInnoTable(probe: Probe): Promise<InnoTable | null> {
  const resource = await findResource(probe, RAW_DATA, RESOURCE_ID);
  if (!resource) return null;
  const table = new Uint8Array(TABLE_BYTES);
  table.set(await probe.bytes(resource.offset, TABLE_BYTES));
  const fields = FIELDS[viewOf(table).getUint32(12, true)];
  if (!startsWith(table, magic('rDlPtS')) || !fields) return null;
  const [totalBytes, engineAt, setupAt, filesAt] = fields[1].map((offset) =>
    readUnsigned(viewOf(table), offset, fields[0]),
  );
  return { totalBytes, engineAt, setupAt, filesAt };
}
