// The work that the picture benchmark times.
import { ByteImage } from '../../src/features/byte-image.ts';
import { ByteStatistics } from '../../src/features/byte-statistics.ts';

/** The milliseconds of each run. It needs nothing of Node, so that a browser can run it too. */
export function timePictures(bytes: Uint8Array, runs: number): number[] {
  return Array.from({ length: runs }, () => {
    const start = performance.now();
    const [image, statistics] = [new ByteImage(bytes.length), new ByteStatistics(bytes.length, [])];
    image.update(bytes);
    statistics.update(bytes);
    image.finish();
    statistics.histogramHash();
    statistics.entropy();
    return performance.now() - start;
  });
}
