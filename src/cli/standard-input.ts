// Reads what is piped to `bytelens scan -`. It stays in memory, so that nothing is written to disk.
import { InputError } from '../common/errors.ts';
import { formatSize } from '../common/format.ts';
import { MIB } from '../common/sizes.ts';
import { PIPED_NAME } from '../formats/names.ts';
import type { DiskFile } from './disk.ts';

export const STANDARD_INPUT = '-';
const MAX_BYTES = 256 * MIB;

export async function readStandardInput(): Promise<DiskFile> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    if ((size += chunk.length) > MAX_BYTES) {
      throw new InputError(
        `The standard input is over ${formatSize(MAX_BYTES)}. Save it to a file, and scan that.`,
      );
    }
    chunks.push(chunk);
  }
  return { location: Buffer.from(PIPED_NAME), bytes: Buffer.concat(chunks) };
}
