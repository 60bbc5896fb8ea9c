// A file's pictures, texture and entropies, in one pass and in fixed memory.
import { chunksOf, type ByteRange, type ByteSource } from '../bytes/byte-source.ts';
import { MIB } from '../common/sizes.ts';
import { ByteImage } from './byte-image.ts';
import { ByteStatistics, type Entropy } from './byte-statistics.ts';
import { HEAD_IMAGE_SIDE } from './geometry.ts';
import type { Picture, Pictures } from './picture.ts';
import { tamura, type Texture } from './tamura.ts';

/** A file up to this size is kept in memory, and is drawn only when its pictures are read. */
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

interface FeatureOptions {
  ranges?: ByteRange[];
  chunkBytes?: number;
}

interface Painter {
  update(chunk: Uint8Array): void;
  byteImage(): Picture;
  histogramHash(): Picture;
}

/** The caller feeds `statistics`. */
function streamingPainter(size: number, statistics: ByteStatistics): Painter {
  const image = new ByteImage(size);
  return {
    update: (chunk) => image.update(chunk),
    byteImage: () => image.finish(),
    histogramHash: () => statistics.histogramHash(),
  };
}

function deferredPainter(size: number): Painter {
  const chunks: Uint8Array[] = [];
  const fed = <T extends Pick<Painter, 'update'>>(consumer: T): T => {
    for (const chunk of chunks) consumer.update(chunk);
    return consumer;
  };
  return {
    update: (chunk) => void chunks.push(chunk),
    byteImage: () => fed(new ByteImage(size)).finish(),
    histogramHash: () => fed(new ByteStatistics(size, [])).histogramHash(),
  };
}

function headImage(head: Uint8Array): Picture {
  const pixels = new Float32Array(HEAD_IMAGE_SIDE ** 2);
  pixels.set(head);
  return { side: HEAD_IMAGE_SIDE, pixels };
}

export interface Extraction {
  update(chunk: Uint8Array): void;
  finish(): Features;
}

export function beginFeatures(size: number, ranges: ByteRange[] = []): Extraction {
  const isKept = size <= MAX_KEPT_BYTES;
  const statistics = new ByteStatistics(size, ranges, { withHash: !isKept });
  const painter = isKept ? deferredPainter(size) : streamingPainter(size, statistics);
  const head = new Uint8Array(Math.min(size, HEAD_IMAGE_SIDE ** 2));
  let done = 0;
  return {
    update(chunk) {
      for (const consumer of [statistics, painter]) consumer.update(chunk);
      if (done < head.length) head.set(chunk.subarray(0, head.length - done), done);
      done += chunk.length;
    },
    finish: () => featuresFrom(painter, head, statistics, ranges),
  };
}

export async function extractFeatures(
  source: ByteSource,
  { ranges, chunkBytes }: FeatureOptions = {},
): Promise<Features> {
  const extraction = beginFeatures(source.size, ranges);
  for await (const chunk of chunksOf(source, chunkBytes)) extraction.update(chunk);
  return extraction.finish();
}

function featuresFrom(
  painter: Painter,
  head: Uint8Array,
  statistics: ByteStatistics,
  ranges: ByteRange[],
): Features {
  let byteImage: Picture | undefined;
  let pictures: Pictures | undefined;
  let texture: Texture | undefined;
  return {
    get pictures() {
      byteImage ??= painter.byteImage();
      return (pictures ??= {
        byteImage,
        headImage: headImage(head),
        histogramHash: painter.histogramHash(),
      });
    },
    get texture() {
      return (texture ??= tamura((byteImage ??= painter.byteImage())));
    },
    entropy: statistics.entropy(),
    rangeEntropies: ranges.map((range) => statistics.entropyOf(range)),
  };
}
