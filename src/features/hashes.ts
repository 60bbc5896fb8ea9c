// Every hash of a file. They need nothing else of it, so a large file's slowest can go to another thread.
import { chunksOf, type ByteSource } from '../bytes/byte-source.ts';
import { MIB } from '../common/sizes.ts';
import { beginDigests, type Digester, type Digests } from './digests.ts';
import { Ssdeep } from './fuzzy/ssdeep.ts';
import { Tlsh } from './fuzzy/tlsh.ts';

/** From this size on, another thread saves more than its start costs. */
export const WORTH_A_THREAD_BYTES = 32 * MIB;
/** Large, since a thread may have to ask a busy one for each. */
const FUZZY_CHUNK_BYTES = 8 * MIB;

export interface FuzzyHashes {
  /** Null where the file is too small or too even to have one. */
  tlsh: string | null;
  ssdeep: string | null;
}

export type Hashes = Digests & FuzzyHashes;

/** These two take about as long as all the rest of a scan. */
export async function fuzzyHashesOf(source: ByteSource): Promise<FuzzyHashes> {
  const [tlsh, ssdeep] = [new Tlsh(), new Ssdeep(source.size)];
  for await (const chunk of chunksOf(source, FUZZY_CHUNK_BYTES)) {
    tlsh.update(chunk);
    ssdeep.update(chunk);
  }
  return { tlsh: tlsh.digest(), ssdeep: source.size > 0 ? await ssdeep.digest(source) : null };
}

async function digestsOf(source: ByteSource, digester?: Digester): Promise<Digests> {
  const digests = digester ?? (await beginDigests());
  for await (const chunk of chunksOf(source)) digests.update(chunk);
  return digests.finish();
}

export async function hashesOf(
  source: ByteSource,
  fuzzy = fuzzyHashesOf,
  digester?: Digester,
): Promise<Hashes> {
  const [digests, fuzzyHashes] = await Promise.all([digestsOf(source, digester), fuzzy(source)]);
  return { ...digests, ...fuzzyHashes };
}
