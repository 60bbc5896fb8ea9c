// The comment of a RAR 4 archive, which 7-Zip does not show, and which a self-extractor obeys.
import { checksumOf } from '../../../bytes/hash.ts';
import { memorySource, sliceOf, type ByteSource } from '../../../bytes/byte-source.ts';
import { asText, viewOf } from '../../../bytes/bytes.ts';
import type { Context } from '../../format.ts';
import { joinedSource } from '../joined-source.ts';
import { readFirstMember } from '../members.ts';

const SIGNATURE = 'Rar!\x1a\x07\0';
/** The signature and the archive's own header. The comment's block comes next. */
const START_BYTES = 20;
const [FILE_BLOCK, SERVICE_BLOCK] = [0x74, 0x7a];
const COMMENT_NAME = 'CMT';
/** Offsets in a block, and the archive's flags for an older comment and for encrypted headers. */
const FIELD = { type: 2, headerSize: 5, packedSize: 7, name: 32 };
const [FLAGS_AT, OLD_COMMENT, ENCRYPTED_HEADERS] = [10, 0x02, 0x80];
const READ_BYTES = 128;

/** Empty if there is none, or for another kind of archive, and null if it cannot be read. */
export async function readRar4Comment(
  source: ByteSource,
  context: Context,
): Promise<string | null> {
  const start = new Uint8Array(await source.read(0, START_BYTES + READ_BYTES));
  if (!asText(start).startsWith(SIGNATURE)) return '';
  if (start[FLAGS_AT] & (OLD_COMMENT | ENCRYPTED_HEADERS)) return null;
  const block = start.subarray(START_BYTES);
  const isComment = asText(block).startsWith(COMMENT_NAME, FIELD.name);
  if (block[FIELD.type] !== SERVICE_BLOCK || !isComment) return '';

  // It is packed like a file, so 7-Zip unpacks it once its block says that it is one.
  const view = viewOf(block);
  const header = block.subarray(0, view.getUint16(FIELD.headerSize, true));
  header[FIELD.type] = FILE_BLOCK;
  view.setUint16(0, await checksumOf('CRC-32', header.subarray(FIELD.type)), true);
  const offset = START_BYTES + header.length;
  const packed = sliceOf(source, { offset, size: view.getUint32(FIELD.packedSize, true) });
  const bytes = await readFirstMember(
    joinedSource([memorySource(start.subarray(0, offset)), packed]),
    context,
  );
  return bytes && asText(bytes).replaceAll('\0', '');
}
