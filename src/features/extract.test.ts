import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../bytes/byte-source.ts';
import { sampleBytes } from '../testing/sample-bytes.ts';
import { ByteImage } from './byte-image.ts';
import { ByteStatistics } from './byte-statistics.ts';
import { hashesOf } from './hashes.ts';
import { extractFeatures } from './extract.ts';
import reference from './features.reference.json';
import { geometryOf, offsetAt } from './geometry.ts';
import { resizePicture } from './resize.ts';
import { RunningTotals } from './running-totals.ts';
import { tamura } from './tamura.ts';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const drawn = (greyAt) => ({
  side: 224,
  pixels: Float32Array.from({ length: 224 ** 2 }, (_, i) => greyAt(i % 224, Math.floor(i / 224))),
});

describe('against NumPy', () => {
  it.each(reference.cases)('$size bytes', async (expected) => {
    const features = await extractFeatures(memorySource(sampleBytes(expected.size)));
    expect(await hashesOf(memorySource(sampleBytes(expected.size)))).toMatchObject(
      expected.digests,
    );
    for (const [name, picture] of Object.entries(expected.pictures)) {
      const { pixels } = features.pictures[name];
      expect(mean(pixels), name).toBeCloseTo(picture.mean, 3);
      picture.samples.forEach((grey, i) =>
        expect(pixels[i * reference.sampleStride], name).toBeCloseTo(grey, 2),
      );
    }
    for (const [name, value] of Object.entries(expected.texture)) {
      expect(features.texture[name], name).toBeCloseTo(value, 3);
    }
    const { overall, profile } = features.entropy;
    expect(overall).toBeCloseTo(expected.entropy.overall, 9);
    expect(profile).toHaveLength(expected.entropy.windows);
    expect(mean(profile) * profile.length).toBeCloseTo(expected.entropy.sum, 7);
  });
});

describe('streaming', () => {
  it('gives the same features wherever the chunks are cut', async () => {
    const sizes = [fc.integer({ min: 0, max: 250_000 }), fc.integer({ min: 7, max: 70_000 })];
    const property = fc.asyncProperty(...sizes, async (size, chunkBytes) => {
      const source = memorySource(sampleBytes(size));
      const ranges = [{ offset: size >> 2, size }];
      const [whole, cut] = await Promise.all([
        extractFeatures(source, { ranges }),
        extractFeatures(source, { ranges, chunkBytes }),
      ]);
      expect(JSON.stringify(cut) === JSON.stringify(whole)).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });

  it('draws a file that is too large to keep as it would a small one', async () => {
    const bytes = sampleBytes(4_300_000);
    const [image, statistics] = [new ByteImage(bytes.length), new ByteStatistics(bytes.length, [])];
    for (const consumer of [image, statistics]) consumer.update(bytes);
    const { pictures } = await extractFeatures(memorySource(bytes));
    expect(JSON.stringify(pictures)).toBe(
      JSON.stringify({
        byteImage: image.finish(),
        headImage: { side: 256, pixels: Float32Array.from(bytes.subarray(0, 256 ** 2)) },
        histogramHash: statistics.histogramHash(),
      }),
    );
  });

  it('gives the entropy of ranges that overlap, are empty or run past the end', async () => {
    const bytes = Uint8Array.from({ length: 1024 }, (_, i) => (i < 512 ? 0 : i));
    const ranges = [
      { offset: 0, size: 512 },
      { offset: 512, size: 9999 },
      { offset: 513, size: 4 },
      { offset: 2000, size: 10 },
      { offset: 600, size: 0 },
    ];
    const { rangeEntropies } = await extractFeatures(memorySource(bytes), { ranges });
    expect(rangeEntropies).toEqual([0, 8, 2, 0, 0]);
  });

  it('keeps offsets exact past 4 GiB', () => {
    const chunk = new Uint8Array(2 ** 24);
    const totals = new RunningTotals(1, 5 * 2 ** 30, [2 ** 32 + 3], (sums, bytes) => {
      sums[0] += bytes.length;
    });
    for (let i = 0; i < 320; i++) totals.update(chunk);
    expect(totals.between(2 ** 32 + 3, 5 * 2 ** 30)[0]).toBe(2 ** 30 - 3);
  });
});

describe('pictures', () => {
  it.each([5000, 150_000, 1_500_000])('points back at the byte it shows, in %i bytes', (size) => {
    const bytes = new Uint8Array(size);
    const marked = Math.floor(size * 0.61);
    bytes[marked] = 255;
    const image = new ByteImage(size);
    image.update(bytes);
    const { pixels } = image.finish();
    const brightest = pixels.indexOf(Math.max(...pixels));
    const geometry = geometryOf('byteImage', size);
    const [x, y] = [brightest % 224, Math.floor(brightest / 224)];
    const [from, to] = [0, 1].map((edge) => offsetAt(geometry, (x + edge) / 224, (y + edge) / 224));
    expect(marked).toBeGreaterThanOrEqual(from);
    expect(marked).toBeLessThanOrEqual(to);
  });

  it('resizes by area', () => {
    const picture = { side: 3, pixels: Float32Array.of(0, 9, 18, 0, 9, 18, 0, 9, 18) };
    expect([...resizePicture(picture, 2).pixels]).toEqual([3, 15, 3, 15]);
  });
});

describe('Tamura', () => {
  const noise = sampleBytes(7 * 224 ** 2);
  const mosaic = (size) =>
    drawn((x, y) => noise[Math.floor(y / size) * 224 + Math.floor(x / size)]);

  it('finds larger tiles coarser', () => {
    const [fine, medium, coarse] = [2, 8, 32].map((size) => tamura(mosaic(size)).coarseness);
    expect(fine).toBeLessThan(medium);
    expect(medium).toBeLessThan(coarse);
  });

  it('takes the fourth root of the kurtosis', () => {
    // A quarter white: sigma is 255 * sqrt(3) / 4, and the kurtosis is 7 / 3.
    const { contrast } = tamura(drawn((x) => (x < 56 ? 255 : 0)));
    expect(contrast).toBeCloseTo((255 * Math.sqrt(3)) / 4 / (7 / 3) ** 0.25, 6);
  });

  it('gives stripes at any angle full directionality, and rings none', () => {
    const wave = (phase) => tamura(drawn((x, y) => 128 + 100 * Math.sin(phase(x, y) / 3)));
    for (const phase of [(x) => x, (_, y) => y, (x, y) => x + y]) {
      expect(wave(phase).directionality).toBeCloseTo(1, 6);
    }
    expect(wave((x, y) => Math.hypot(x - 112, y - 112)).directionality).toBeLessThan(0.2);
  });

  it('gives a flat picture no contrast and no direction', () => {
    expect(tamura(drawn(() => 7))).toEqual({ coarseness: 32, contrast: 0, directionality: 0 });
  });
});
