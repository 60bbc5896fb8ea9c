// Hashes a compound file as Authenticode does: entry by entry, however its sectors lie.
import { sort } from 'd3-array';
import { chunksOf } from '../bytes/byte-source.ts';
import { hex } from '../bytes/bytes.ts';
import type { CompoundEntry, CompoundStorage, CompoundStream } from '../bytes/compound-file.ts';
import { digestOfSize, hashAll, type Digest } from './algorithms.ts';

/** Where fields lie in an entry's directory record. Only the lower half of the size counts. */
const FIELDS = {
  classId: [0x50, 0x60],
  stateBits: [0x60, 0x64],
  times: [0x64, 0x74],
  size: [0x78, 0x7c],
};

const fieldOf = ({ record }: CompoundEntry, field: keyof typeof FIELDS): Uint8Array =>
  record.subarray(...FIELDS[field]);
const nameOf = ({ record, name }: CompoundEntry): Uint8Array => record.subarray(0, 2 * name.length);

/** By the bytes of their names, in UTF-16LE. */
function inSigningOrder({ children }: CompoundStorage): CompoundEntry[] {
  return sort(children, (entry) => hex(nameOf(entry)));
}

async function* contentOf(entry: CompoundEntry): AsyncGenerator<Uint8Array> {
  if (entry.kind === 'stream') return yield* chunksOf(entry.open());
  for (const child of inSigningOrder(entry)) yield* contentOf(child);
  yield fieldOf(entry, 'classId');
}

function* metadataOf(entry: CompoundEntry, isRoot = false): Generator<Uint8Array> {
  if (!isRoot) yield nameOf(entry);
  yield fieldOf(entry, entry.kind === 'stream' ? 'size' : 'classId');
  yield fieldOf(entry, 'stateBits');
  if (!isRoot) yield fieldOf(entry, 'times');
  if (entry.kind === 'storage') for (const child of inSigningOrder(entry)) yield* metadataOf(child);
}

/** The stored digest does not name its algorithm, so its size has to. */
export async function metadataMatches(
  root: CompoundStorage,
  stored: CompoundStream,
): Promise<boolean> {
  const digest = digestOfSize(stored.size);
  if (!digest) return false;
  const computed = await hashAll(metadataOf(root, true), [digest]);
  return computed.get(digest.name) === hex(await stored.open().read(0, stored.size));
}

export function contentDigests(
  root: CompoundStorage,
  metadataDigest: CompoundStream | undefined,
  digests: Digest[],
): Promise<Map<string, string>> {
  async function* parts(): AsyncGenerator<Uint8Array> {
    if (metadataDigest) yield* contentOf(metadataDigest);
    yield* contentOf(root);
  }
  return hashAll(parts(), digests);
}
