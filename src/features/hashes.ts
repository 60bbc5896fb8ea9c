// Every hash of a file. A large file's fuzzy hashes, which are the slowest, can go to another thread.
import { chunksOf, type ByteSource } from '../bytes/byte-source.ts';
import { MIB } from '../common/sizes.ts';
import { beginDigests, type Digests } from './digests.ts';
import { Ssdeep } from './fuzzy/ssdeep.ts';
import { Tlsh } from './fuzzy/tlsh.ts';

/** From this size on, another thread saves more than its start costs. */
const WORTH_A_THREAD_BYTES = 32 * MIB;
/** Large, because the hashing thread gets each chunk from another thread that may be busy. */
const FUZZY_CHUNK_BYTES = 8 * MIB;

export interface FuzzyHashes {
  /** Null where the file is too small or too even to have one. */
  tlsh: string | null;
  ssdeep: string | null;
}

export type Hashes = Digests & FuzzyHashes;

/** TLSH and ssdeep take about as long as all the rest of a scan. */
function beginFuzzyHashes(
  source: ByteSource,
): Omit<Hashing, 'finish'> & { finish(): Promise<FuzzyHashes> } {
  const [tlsh, ssdeep] = [new Tlsh(), new Ssdeep(source.size)];
  return {
    update(chunk) {
      tlsh.update(chunk);
      ssdeep.update(chunk);
    },
    finish: async () => ({
      tlsh: tlsh.digest(),
      ssdeep: source.size > 0 ? await ssdeep.digest(source) : null,
    }),
  };
}

export async function fuzzyHashesOf(source: ByteSource): Promise<FuzzyHashes> {
  const hashes = beginFuzzyHashes(source);
  for await (const chunk of chunksOf(source, FUZZY_CHUNK_BYTES)) hashes.update(chunk);
  return hashes.finish();
}

/** What a host can do faster than this module. */
export interface HashHelpers {
  /** Undefined where no other thread can reach that source. */
  fuzzyHashesElsewhere?(source: ByteSource): Promise<FuzzyHashes> | undefined;
}

export interface Hashing {
  update(chunk: Uint8Array): void;
  finish(): Promise<Hashes>;
}

export async function beginHashes(source: ByteSource, helpers: HashHelpers = {}): Promise<Hashing> {
  const digests = await beginDigests();
  const isLarge = source.size >= WORTH_A_THREAD_BYTES;
  const elsewhere = isLarge ? helpers.fuzzyHashesElsewhere?.(source) : undefined;
  // A failure is thrown by `finish`, and must not count as unhandled before then.
  elsewhere?.catch(() => undefined);
  const fuzzy = elsewhere ? undefined : beginFuzzyHashes(source);
  return {
    update(chunk) {
      digests.update(chunk);
      fuzzy?.update(chunk);
    },
    finish: async () => ({ ...digests.finish(), ...(await (elsewhere ?? fuzzy!.finish())) }),
  };
}

export async function hashesOf(source: ByteSource, helpers?: HashHelpers): Promise<Hashes> {
  const hashes = await beginHashes(source, helpers);
  for await (const chunk of chunksOf(source)) hashes.update(chunk);
  return hashes.finish();
}
