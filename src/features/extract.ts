import { createMD5, createSHA1, createSHA256 } from 'hash-wasm';
import { chunksOf, type ByteRange, type ByteSource } from '../bytes/byte-source.ts';
import { ByteImage } from './byte-image.ts';
import { ByteStatistics, type Entropy } from './byte-statistics.ts';
import { HEAD_IMAGE_SIDE } from './geometry.ts';
import type { Pictures } from './picture.ts';
import { tamura, type Texture } from './tamura.ts';

export interface Digests {
  md5: string;
  sha1: string;
  sha256: string;
}

export interface Features {
  digests: Digests;
  pictures: Pictures;
  texture: Texture;
  entropy: Entropy;
  /** The entropy of each of the options' `ranges`. */
  rangeEntropies: number[];
}

export interface ExtractOptions {
  ranges?: ByteRange[];
  chunkBytes?: number;
  /** Sees every chunk in order, so that other work can share the pass. */
  onChunk?: (chunk: Uint8Array, bytesDone: number) => void;
}

/** Everything that needs the whole file, in one pass and in fixed memory. */
export async function extractFeatures(
  source: ByteSource,
  { ranges = [], chunkBytes, onChunk }: ExtractOptions = {},
): Promise<Features> {
  const [md5, sha1, sha256] = await Promise.all([createMD5(), createSHA1(), createSHA256()]);
  const byteImage = new ByteImage(source.size);
  const statistics = new ByteStatistics(source.size, ranges);
  const head = new Float32Array(HEAD_IMAGE_SIDE ** 2);

  let done = 0;
  for await (const chunk of chunksOf(source, chunkBytes)) {
    for (const consumer of [md5, sha1, sha256, byteImage, statistics]) consumer.update(chunk);
    if (done < head.length) head.set(chunk.subarray(0, head.length - done), done);
    done += chunk.length;
    onChunk?.(chunk, done);
  }

  const pictures: Pictures = {
    byteImage: byteImage.finish(),
    headImage: { side: HEAD_IMAGE_SIDE, pixels: head },
    histogramHash: statistics.histogramHash(),
  };
  return {
    digests: { md5: md5.digest(), sha1: sha1.digest(), sha256: sha256.digest() },
    pictures,
    texture: tamura(pictures.byteImage),
    entropy: statistics.entropy(),
    rangeEntropies: ranges.map((range) => statistics.entropyOf(range)),
  };
}
