// SHA-512 costs another pass over the file, so it is computed only for a paste that holds one.
import { chunksOf, type ByteSource } from '../../bytes/byte-source.ts';
import { beginHash } from '../../bytes/hash.ts';

export async function sha512Of(source: ByteSource): Promise<string> {
  const hash = await beginHash('SHA-512');
  for await (const chunk of chunksOf(source)) hash.update(chunk);
  return hash.finish();
}
