// The files of an Inno Setup installer as children. Each chunk is unpacked once, by 7-Zip.
import { group, groups } from 'd3-array';
import { memorySource, sliceOf, type ByteSource } from '../../bytes/byte-source.ts';
import { magic, startsWith } from '../../bytes/bytes.ts';
import { hashOf } from '../../bytes/hash.ts';
import { KIB } from '../../common/sizes.ts';
import { unpackMembers } from '../archive/members.ts';
import { childOf, isChild } from '../child.ts';
import type { Gap } from '../finding.ts';
import type { Child, Context, Part } from '../format.ts';
import { extensionOf } from '../names.ts';
import { LZMA_PROPERTY_BYTES } from './blocks.ts';
import { restoreCalls } from './calls.ts';
import { RC4_SALT_BYTES, type Decrypt } from './encryption.ts';
import type { Layout } from './layouts.ts';
import type { Location } from './records.ts';
import { asSevenZip, type PackedStream } from './seven-zip-wrapper.ts';

const CHUNK_MARK = magic('zlb\x1a');
/** Calls are rewritten in blocks of this size, and never across two. */
const CALL_BLOCK_BYTES = 64 * KIB;
/** By the header's number: the method, the bytes before and after its data, and whether the first are its properties. */
const COMPRESSIONS: [PackedStream['method'], before: number, after: number, boolean][] = [
  ['stored', 0, 0, false],
  ['deflate', 2, 4, false],
  ['bzip2', 0, 0, false],
  ['lzma', LZMA_PROPERTY_BYTES, 0, true],
  ['lzma2', 1, 0, true],
];

export interface StoredFile extends Location {
  paths: string[];
}

export interface Store {
  /** The installer, from its first chunk on. */
  source: ByteSource;
  layout: Layout;
  compression: number;
  decrypt: Decrypt | null;
}

/** One for each extension that its copies have, since that decides whether a file runs. */
function childrenOf({ paths, size }: StoredFile, open: Child['open']): Child[] {
  let opened: ReturnType<Child['open']> | undefined;
  return groups(paths, extensionOf).map(([, [name]]) => ({
    name,
    size,
    open: () => (opened ??= open()),
  }));
}

/** Decrypts a chunk when it is first read, and keeps only the latest. */
function decrypting(decrypt: Decrypt): (stored: ByteSource, chunk: Location) => ByteSource {
  let latest: { stored: ByteSource; plain: Promise<Uint8Array> } | undefined;
  return (stored, { chunkAt, chunkBytes }) => ({
    size: chunkBytes,
    async read(offset, length) {
      if (latest?.stored !== stored) {
        latest = { stored, plain: stored.read(0, stored.size).then((it) => decrypt(it, chunkAt)) };
      }
      return (await latest.plain).subarray(offset, offset + length);
    },
  });
}

function chunkReader(
  { source, layout, compression, decrypt }: Store,
  { budget }: Context,
): (files: StoredFile[]) => Promise<Omit<PackedStream, 'files'> | Gap> {
  const decrypted = decrypt && decrypting(decrypt);
  // Chunks that overlap would be unpacked over and over.
  let unclaimed = source.size;
  return async (files) => {
    const [chunk] = files;
    const { chunkAt, chunkBytes, isEncrypted, isCompressed } = chunk;
    if (isEncrypted && !decrypted) return { code: 'locked' };
    const size = chunkBytes + (isEncrypted && layout.cipher === 'rc4' ? RC4_SALT_BYTES : 0);
    const stored = sliceOf(source, { offset: chunkAt + CHUNK_MARK.length, size });
    if (stored.size < size) return { code: 'truncated' };
    const [method, before, after, hasProperties] =
      COMPRESSIONS[isCompressed ? compression : 0] ?? [];
    let end = 0;
    const isSound =
      method &&
      (unclaimed -= size) >= 0 &&
      chunkBytes > before + after &&
      files.every((file) => (end += file.size) === file.offsetInChunk + file.size) &&
      Number.isSafeInteger(end) &&
      startsWith(await source.read(chunkAt, CHUNK_MARK.length), CHUNK_MARK);
    if (!isSound) return { code: 'damaged', fault: 'missing', part: 'content' };
    const refusal = isEncrypted ? budget.admit(size) : null;
    if (refusal) return refusal;
    const plain = isEncrypted ? decrypted!(stored, chunk) : stored;
    // A copy, which does not keep a decrypted chunk in memory.
    const properties = (await plain.read(0, hasProperties ? before : 0)).slice();
    const packed = sliceOf(plain, { offset: before, size: chunkBytes - before - after });
    return { method, properties, packed };
  };
}

async function restore(member: Child, file: StoredFile, layout: Layout): Promise<ByteSource | Gap> {
  const unpacked = await member.open();
  if ('code' in unpacked) return unpacked;
  // The unpacker's own array, changed in place, as a file may be hundreds of megabytes.
  const bytes = await unpacked.read(0, unpacked.size);
  for (let at = 0; file.callsRewritten && at < bytes.length; at += CALL_BLOCK_BYTES) {
    restoreCalls(bytes.subarray(at, at + CALL_BLOCK_BYTES), at);
  }
  return (await hashOf(layout.digest, bytes)) === file.digest
    ? memorySource(bytes)
    : { code: 'damaged', fault: 'bad-checksum' };
}

export async function* storedFiles(
  files: StoredFile[],
  store: Store,
  context: Context,
): AsyncGenerator<Part> {
  const readChunk = chunkReader(store, context);
  const [streams, queued]: [PackedStream[], StoredFile[]] = [[], []];
  const refused: Child[][] = [];
  const filled = files.filter(({ size }) => size > 0);
  for (const inChunk of group(filled, ({ chunkAt }) => chunkAt).values()) {
    inChunk.sort((a, b) => a.offsetInChunk - b.offsetInChunk);
    const chunk = await readChunk(inChunk);
    if ('code' in chunk) {
      refused.push(inChunk.flatMap((file) => childrenOf(file, async () => chunk)));
      continue;
    }
    const members = inChunk.map((file) => ({ name: `${queued.push(file) - 1}`, size: file.size }));
    streams.push({ ...chunk, files: members });
  }
  if (streams.length > 0) {
    for await (const part of unpackMembers(await asSevenZip(streams), context)) {
      if (!isChild(part)) yield part;
      else {
        const file = queued[Number(part.name)];
        yield* childrenOf(file, () => restore(part, file, store.layout));
      }
    }
  }
  yield* refused.flat();
  for (const { paths, size } of files) if (size === 0) yield childOf(paths[0], new Uint8Array());
}
