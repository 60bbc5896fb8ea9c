// Reads a PE file's certificate table: a list of entries, each a signature.
import type { ByteSource } from '../bytes/byte-source.ts';
import { magic, startsWith, viewOf } from '../bytes/bytes.ts';
import type { CertificateTable } from './file-digests.ts';
import { FoundSignatures } from './found.ts';
import { MAX_ENTRIES, MAX_SIGNATURE_BYTES } from './limits.ts';

const HEADER_BYTES = 8;
const ALIGNMENT_BYTES = 8;
const REVISIONS = [0x100, 0x200];
const PKCS7 = 2;
const SEQUENCE_HEADER_BYTES = 4;
/** The identifier 1.2.840.113549.1.7.2, with which every such signature starts. */
const SIGNED_DATA = magic('\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02');

export async function readTable(
  source: ByteSource,
  directory: CertificateTable,
): Promise<FoundSignatures> {
  const size = Math.min(directory.size, source.size - directory.address);
  const bytes = await source.read(directory.address, Math.min(size, MAX_SIGNATURE_BYTES));
  const table = new FoundSignatures(size);
  const view = viewOf(bytes);
  let at = 0;
  for (let entry = 0; entry < MAX_ENTRIES && at + HEADER_BYTES < bytes.length; entry++) {
    const length = view.getUint32(at, true);
    const fits = HEADER_BYTES < length && at + length <= size;
    if (!fits || !REVISIONS.includes(view.getUint16(at + 4, true))) break;
    if (view.getUint16(at + 6, true) !== PKCS7) {
      // Relabelling an Authenticode signature must not turn a broken one into an unchecked one.
      const relabelled = startsWith(bytes, SIGNED_DATA, at + HEADER_BYTES + SEQUENCE_HEADER_BYTES);
      const signature = relabelled ? 'damaged' : 'unsupported';
      if (entry === 0) table.found.push({ signature, nested: false });
      break;
    }
    const start = at + HEADER_BYTES;
    const used = table.addEntry(bytes.subarray(start, at + length), length - HEADER_BYTES);
    at = Math.min(size, at + Math.ceil(length / ALIGNMENT_BYTES) * ALIGNMENT_BYTES);
    table.addSlack(bytes, start + used, at);
  }
  if (table.found.length === 0) table.found.push({ signature: 'damaged', nested: false });
  else if (at > 0) table.addSlack(bytes, at, size);
  return table;
}
