// SHA-512 costs another pass over the file, so it is computed only for a paste that holds one.
import { createSHA512 } from 'hash-wasm';
import { chunksOf, type ByteSource } from '../../bytes/byte-source.ts';

export async function sha512Of(source: ByteSource): Promise<string> {
  const hasher = await createSHA512();
  for await (const chunk of chunksOf(source)) hasher.update(chunk);
  return hasher.digest();
}
