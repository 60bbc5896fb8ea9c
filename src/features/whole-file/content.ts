// The features that come from a file's bytes alone, whatever its format.
import { shannonEntropy } from '../../bytes/byte-counts.ts';
import { ByteHistograms } from './byte-histograms.ts';
import { partOf, START, type Group } from './layout.ts';
import { StringCounts } from './string-counts.ts';

/** Takes a stream in pieces of any size. */
export class ContentScanner {
  readonly histograms = new ByteHistograms();
  private readonly strings = new StringCounts();

  update(piece: Uint8Array): void {
    this.histograms.update(piece);
    this.strings.update(piece);
  }

  /** A scanner that has seen the same bytes so far. */
  fork(): ContentScanner {
    const fork = new ContentScanner();
    Object.assign(fork.histograms, structuredClone(this.histograms));
    Object.assign(fork.strings, structuredClone(this.strings));
    return fork;
  }

  /** Ends the stream. The counts lie where their features will, and can still be added up. */
  finish(): Float64Array {
    const { histograms, strings } = this;
    strings.close();
    const counts = new Float64Array(START.headerFields);
    counts.set(histograms.bytes, START.byteHistogram);
    counts.set(histograms.entropyHistogram(), START.byteEntropyHistogram);
    counts[START.stringCount] = strings.count;
    counts.set(strings.characters, START.characterHistogram);
    counts.set(strings.patterns, START.patterns);
    return counts;
  }
}

export function countContent(bytes: Uint8Array): Float64Array {
  const scanner = new ContentScanner();
  scanner.update(bytes);
  return scanner.finish();
}

/** Turns counts into shares, and returns their total. */
function normalise(vector: Float64Array, group: Group): number {
  const counts = partOf(vector, group);
  const total = counts.reduce((sum, count) => sum + count, 0);
  for (let i = 0; i < counts.length; i++) counts[i] /= total || 1;
  return total;
}

export function setContentFeatures(vector: Float64Array, counts: Float64Array): void {
  vector.set(counts.subarray(START.byteHistogram), START.byteHistogram);
  vector[START.entropy] = shannonEntropy(partOf(vector, 'byteHistogram'));
  vector[START.characterEntropy] = shannonEntropy(partOf(vector, 'characterHistogram'));
  vector[START.size] = normalise(vector, 'byteHistogram');
  normalise(vector, 'byteEntropyHistogram');
  vector[START.stringBytes] = normalise(vector, 'characterHistogram');
  vector[START.stringLength] = vector[START.stringBytes] / (vector[START.stringCount] || 1);
}
