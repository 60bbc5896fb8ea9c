// Everything that needs the whole file, in one pass and in fixed memory.
import { chunksOf, type ByteRange, type ByteSource } from '../bytes/byte-source.ts';
import { MIB } from '../common/sizes.ts';
import { ByteImage } from './byte-image.ts';
import { ByteStatistics, type Entropy } from './byte-statistics.ts';
import { HEAD_IMAGE_SIDE } from './geometry.ts';
import type { Pictures } from './picture.ts';
import { tamura, type Texture } from './tamura.ts';

/** A file up to this size is kept, and is drawn only if someone asks. */
const MAX_KEPT_BYTES = 4 * MIB;

/**
 * `pictures` and `texture` are worked out when first read, since for a small file they cost more
 * than all the rest. Spreading or posting the object reads them.
 */
export interface Features {
  readonly pictures: Pictures;
  readonly texture: Texture;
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

interface Painter {
  update(chunk: Uint8Array): void;
  finish(): Pictures;
}

/** The caller feeds `statistics`. */
function streamingPainter(size: number, statistics: ByteStatistics): Painter {
  const byteImage = new ByteImage(size);
  const head = new Float32Array(HEAD_IMAGE_SIDE ** 2);
  let done = 0;
  return {
    update(chunk) {
      byteImage.update(chunk);
      if (done < head.length) head.set(chunk.subarray(0, head.length - done), done);
      done += chunk.length;
    },
    finish: () => ({
      byteImage: byteImage.finish(),
      headImage: { side: HEAD_IMAGE_SIDE, pixels: head },
      histogramHash: statistics.histogramHash(),
    }),
  };
}

function deferredPainter(size: number): Painter {
  const chunks: Uint8Array[] = [];
  return {
    update: (chunk) => void chunks.push(chunk),
    finish() {
      const statistics = new ByteStatistics(size, []);
      const painter = streamingPainter(size, statistics);
      for (const chunk of chunks.splice(0)) {
        statistics.update(chunk);
        painter.update(chunk);
      }
      return painter.finish();
    },
  };
}

export async function extractFeatures(
  source: ByteSource,
  { ranges = [], chunkBytes, onChunk }: ExtractOptions = {},
): Promise<Features> {
  const { size } = source;
  const isKept = size <= MAX_KEPT_BYTES;
  const statistics = new ByteStatistics(size, ranges, { withHash: !isKept });
  const painter = isKept ? deferredPainter(size) : streamingPainter(size, statistics);

  let done = 0;
  for await (const chunk of chunksOf(source, chunkBytes)) {
    for (const consumer of [statistics, painter]) consumer.update(chunk);
    done += chunk.length;
    onChunk?.(chunk, done);
  }

  let pictures: Pictures | undefined;
  let texture: Texture | undefined;
  const paint = (): Pictures => (pictures ??= painter.finish());
  return {
    get pictures() {
      return paint();
    },
    get texture() {
      return (texture ??= tamura(paint().byteImage));
    },
    entropy: statistics.entropy(),
    rangeEntropies: ranges.map((range) => statistics.entropyOf(range)),
  };
}
