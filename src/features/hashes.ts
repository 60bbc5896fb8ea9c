// Every hash of a file. They need nothing else of it, so a large file's can be made in another thread.
import { chunksOf, type ByteSource } from '../bytes/byte-source.ts';
import { MIB } from '../common/sizes.ts';
import { beginDigests, type Digester, type Digests } from './digests.ts';
import { Ssdeep } from './fuzzy/ssdeep.ts';
import { Tlsh } from './fuzzy/tlsh.ts';

/** From this size on, another thread saves more than its start costs. */
export const WORTH_A_THREAD_BYTES = 32 * MIB;

export interface Hashes extends Digests {
  /** Null where the file is too small or too even to have one. */
  tlsh: string | null;
  ssdeep: string | null;
}

export async function hashesOf(source: ByteSource, digester?: Digester): Promise<Hashes> {
  const digests = digester ?? (await beginDigests());
  const [tlsh, ssdeep] = [new Tlsh(), new Ssdeep(source.size)];
  for await (const chunk of chunksOf(source)) {
    for (const hash of [digests, tlsh, ssdeep]) hash.update(chunk);
  }
  return {
    ...digests.finish(),
    tlsh: tlsh.digest(),
    ssdeep: source.size > 0 ? await ssdeep.digest(source) : null,
  };
}
