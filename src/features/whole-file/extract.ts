// EMBER2024's 2,568 features of a PE, from one pass over its bytes in fixed memory.
import { BYTE_VALUES, shannonEntropy } from '../../bytes/byte-counts.ts';
import type { ByteSource } from '../../bytes/byte-source.ts';
import type { Pe } from '../../formats/pe/parse.ts';
import { RunningTotals } from '../running-totals.ts';
import { ContentScanner, setContentFeatures } from './content.ts';
import { factsOf, type Stretch, type WholeFileFacts } from './facts.ts';
import { FEATURE_COUNT, partOf, START } from './layout.ts';
import { readAsPefile, type PefileReading } from './pefile/read.ts';
import { WARNING } from './pefile/warnings.ts';
import { setOverlayFeatures, setSectionFeatures } from './section-features.ts';
import { signatureFeatures } from './signature.ts';
import { setTableFeatures } from './table-features.ts';
import { clearSigningFeatures, hasSigningMarks, headerChange, signatureRange } from './unsigned.ts';

/** pefile warns of a byte value with more than this share of the file. */
const DOMINANT_SHARE = { zero: 0.5, other: 0.15 };

export interface WholeFileFeatures {
  vector: Float32Array;
  /** Of the file without its certificate table and checksum; null if it has neither. */
  unsignedVector: Float32Array | null;
  facts: WholeFileFacts;
}

export interface WholeFileExtractor {
  /** Takes every chunk of the file, in order. */
  update(chunk: Uint8Array): void;
  finish(): Promise<WholeFileFeatures>;
}

/** Adds to the structure's features all that depends on the counts of the content. */
function completed(
  structure: Float64Array,
  { image }: PefileReading,
  counts: Float64Array,
  overlay: Stretch,
): Float64Array {
  const vector = structure.slice();
  setContentFeatures(vector, counts);
  setOverlayFeatures(vector, image, overlay);
  const warnings = new Set(image.warnings);
  const isDominant = (share: number, byte: number): boolean =>
    share > (byte === 0 ? DOMINANT_SHARE.zero : DOMINANT_SHARE.other);
  if (partOf(vector, 'byteHistogram').some(isDominant)) warnings.add('dominantByte');
  for (const warning of warnings) vector[START.warnings + WARNING[warning]] = 1;
  vector[START.warningCount] = warnings.size;
  return vector;
}

export async function beginWholeFileFeatures(
  source: ByteSource,
  pe: Pe,
): Promise<WholeFileExtractor> {
  const reading = await readAsPefile(source, pe);
  const { image, overlayStart } = reading;
  const signature = signatureRange(reading);
  const ranges = [...image.sections.map(({ data }) => data), ...(signature ? [signature] : [])];
  const cuts = [overlayStart, ...ranges.flatMap(({ offset, size }) => [offset, offset + size])];

  const scanner = new ContentScanner();
  /** Parts from the other where the signature starts, and skips it. */
  let unsignedScanner = scanner;
  const byteCounts = new RunningTotals(BYTE_VALUES, source.size, cuts, (totals, piece, offset) => {
    if (offset === signature?.offset) unsignedScanner = scanner.fork();
    if (signature && offset >= signature.offset + signature.size) unsignedScanner.update(piece);
    scanner.update(piece);
    totals.set(scanner.histograms.bytes);
  });

  function overlayOf({ histograms }: ContentScanner): Stretch {
    const before = byteCounts.upTo(overlayStart);
    const counts = histograms.bytes.map((count, byte) => count - before[byte]);
    return { size: counts.reduce((sum, count) => sum + count), entropy: shannonEntropy(counts) };
  }

  async function unsignedVector(structure: Float64Array): Promise<Float32Array> {
    const change = await headerChange(source, reading);
    const counts = unsignedScanner.finish().map((count, i) => count + change[i]);
    const vector = completed(structure, reading, counts, overlayOf(unsignedScanner));
    clearSigningFeatures(vector);
    return new Float32Array(vector);
  }

  return {
    update: (chunk) => byteCounts.update(chunk),
    async finish() {
      const entropies = image.sections.map(({ data: { offset, size } }) =>
        shannonEntropy(byteCounts.between(offset, offset + size)),
      );
      const structure = new Float64Array(FEATURE_COUNT);
      structure[START.isPe] = 1;
      structure.set(await source.read(0, 4), START.firstBytes);
      structure.set(await signatureFeatures(source, pe), START.signature);
      setTableFeatures(structure, reading);
      setSectionFeatures(structure, image, entropies);
      return {
        vector: new Float32Array(
          completed(structure, reading, scanner.finish(), overlayOf(scanner)),
        ),
        unsignedVector: hasSigningMarks(reading) ? await unsignedVector(structure) : null,
        facts: factsOf(pe, reading, entropies, overlayOf(unsignedScanner)),
      };
    },
  };
}
