import { readFileSync } from 'node:fs';
import { median, sum } from 'simple-statistics';
import { memorySource } from '../../src/core/byte-source.ts';
import { ByteImage } from '../../src/core/features/byte-image.ts';
import { ByteStatistics } from '../../src/core/features/byte-statistics.ts';
import { parseLayout, parsePe, type PeLayout } from '../../src/core/pe/parse.ts';
import {
  corpusSample,
  largeFile,
  milliseconds,
  printRace,
  pythonPeer,
  warmMilliseconds,
} from './measure.ts';

const RUNS = 5;
/** About 100 MB, in whole kilobytes, which spares the peer any padding. */
const PICTURE_BYTES = 97_656 * 1024;

export async function parserSpeed(): Promise<void> {
  const files = corpusSample(1);
  let ours = 0;
  for (const file of files) {
    const source = memorySource(readFileSync(file));
    ours += await milliseconds(async () =>
      parsePe(source, (await parseLayout(source)) as PeLayout),
    );
  }
  printRace(`Tables of ${files.length} files`, ours, 'pefile', sum(pythonPeer('tables', files)));
}

export async function pictureSpeed(): Promise<void> {
  const path = await largeFile(PICTURE_BYTES);
  const bytes = readFileSync(path);
  const ours = await warmMilliseconds(RUNS, () => {
    const [image, statistics] = [new ByteImage(bytes.length), new ByteStatistics(bytes.length, [])];
    image.update(bytes);
    statistics.update(bytes);
    return [image.finish(), statistics.histogramHash(), statistics.entropy()];
  });
  const theirs = median(pythonPeer('pictures', new Array(RUNS + 1).fill(path)).slice(1));
  printRace('Pictures and entropy of 100 MB', ours, 'NumPy and Pillow', theirs);
}
