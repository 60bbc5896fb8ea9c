import { range } from 'd3-array';
import { Matrix, SVD } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { seededRandom } from '../../ml/random.ts';
import { adamHead } from './adam-head.ts';
import { whyNeverNames } from './own-model-report.ts';
import { drawDonors } from './donors.ts';
import { embeddingMap } from './embedding-map.ts';
import { drawSalt, saltedSource } from './salting.ts';
import { cutIntoBlocks, foldSplits, repeatSplit } from './splits.ts';
import { thinned } from './thinned.ts';

describe('salting', () => {
  const salted = async (size, donorSize, share, position) => {
    const own = new Uint8Array(size);
    const donor = memorySource(new Uint8Array(donorSize).fill(1));
    const salt = await drawSalt(size, donor, { share, from: position, to: position });
    return { own, source: saltedSource(memorySource(own), salt) };
  };
  const shareOf = (bytes) => bytes.reduce((sum, byte) => sum + byte, 0) / bytes.length;

  it.each([
    [1_000_000, 2_000_000, 0.1, 0],
    [300_000, 3000, 0.6, 0.999],
    [20_000, 2, 0.4, 0.5],
    [1000, 70_000, 0.3, 0.5],
  ])(
    'gives the head and the whole of %d bytes one share',
    async (size, donorSize, share, position) => {
      const { own, source } = await salted(size, donorSize, share, position);
      expect(shareOf(await source.read(0, 65_536))).toBeCloseTo(share, 4);
      expect(shareOf(await source.read(0, size + 1))).toBeCloseTo(share, 4);
      expect(shareOf(own)).toBe(0);
    },
  );

  it('spares the headers, and reads the same in pieces', async () => {
    const { source } = await salted(100_000, 9000, 0.6, 0);
    const pieces = await Promise.all(range(0, 100_000, 1024).map((at) => source.read(at, 1024)));
    expect(shareOf(pieces[0])).toBe(0);
    expect(Buffer.concat(pieces).equals(await source.read(0, 100_000))).toBe(true);
  });
});

describe('splits', () => {
  const selectionOf = (sizes, groupOf) => {
    const classes = sizes.flatMap((size, label) => Array(size).fill(label));
    const samples = classes.map((label, i) => ({ label: `${label}`, group: groupOf(i, label), i }));
    return { samples, classes, labels: sizes.map((_, label) => `${label}`) };
  };
  const selection = selectionOf([200, 40, 40, 10], (i, label) => (label === 3 ? 'one' : i >> 1));
  const sizesOf = (part) =>
    range(4).map((label) => part.filter((i) => selection.classes[i] === label).length);
  const shareNoGroup = (...parts) => {
    const groups = parts.flatMap((part) => [
      ...new Set(part.map((i) => selection.samples[i].group)),
    ]);
    return new Set(groups).size === groups.length;
  };

  it('are 70/30 and 10-fold in each class, and never test a class that was not learnt', () => {
    const { holdOut, folds } = foldSplits(selection, seededRandom(1));
    expect(sizesOf(holdOut.test)).toEqual([60, 12, 12, 0]);
    expect(folds.flatMap(({ test }) => test).sort((a, b) => a - b)).toEqual(range(280));
    expect([holdOut, ...folds].every(({ train, test }) => shareNoGroup(train, test))).toBe(true);
  });

  it("are 70/15/15 with every donor from another family on its sample's side", () => {
    const blocks = cutIntoBlocks(selection, seededRandom(1));
    const inputs = drawDonors(selection.samples, blocks, seededRandom(1))(20);
    const splits = range(5).map((repeat) => repeatSplit(blocks, repeat));
    expect(shareNoGroup(...splits.map(({ test }) => test))).toBe(true);
    expect(inputs.some(({ sample, salting }) => sample.label === salting.donor.label)).toBe(false);
    for (const { train, validation, test } of splits) {
      const parts = [train, validation, test];
      expect(parts.map(sizesOf)).toEqual([
        [140, 28, 28, 10],
        [30, 6, 6, 0],
        [30, 6, 6, 0],
      ]);
      expect(shareNoGroup(...parts)).toBe(true);
      for (const part of parts)
        expect(part).toEqual(expect.arrayContaining(part.map((i) => inputs[i].salting.donor.i)));
    }
  });

  it('are refused when the samples are too alike', () => {
    const alike = selectionOf([9, 9], (_, label) => label);
    for (const split of [foldSplits, cutIntoBlocks]) {
      expect(() => split(alike, seededRandom(1))).toThrow('too few distinct');
    }
  });
});

describe('the Adam head', () => {
  const rows = [
    [1, 0.5],
    [-1, 2],
    [0.5, -1],
    [1, 0],
    [-1, 1],
  ].map((row) => Float32Array.from(row));
  const train = (labels) => {
    let epochs;
    const weights = adamHead(2, (sofar) => (epochs = sofar)).fit(
      { rows, labels, classCount: 2 },
      seededRandom(1),
    );
    return { epochs, kernel: [...weights.kernel.values] };
  };

  it("ends where PyTorch's Adam does after 50 epochs", () => {
    const { epochs, kernel } = train([0, 1, 0, 0, 1]);
    expect(epochs).toHaveLength(50);
    expect(kernel).toEqual(
      [0.0494102, -0.0492799, -0.0494102, 0.0492799].map((value) => expect.closeTo(value, 5)),
    );
  });

  it('stops three epochs after the best, and keeps that one', () => {
    const { epochs, kernel } = train([0, 1, 0, 1, 0]);
    expect(epochs).toHaveLength(4);
    // Adam's first step is the learning rate itself.
    expect(kernel).toEqual([1, -1, -1, 1].map((sign) => expect.closeTo(sign / 1000, 6)));
  });
});

it('maps embeddings as a singular value decomposition does', () => {
  const random = seededRandom(1);
  const rows = range(40).map(() => Float32Array.from([0, 1, 9, 2, 5], (scale) => scale * random()));
  const { U, diagonal } = new SVD(new Matrix(rows).center('column'));
  const [{ points }] = embeddingMap('', rows, { labels: ['a'], classes: rows.map(() => 0) }).series;
  const expected = (row, axis) => expect.closeTo(Math.abs(U.get(row, axis) * diagonal[axis]), 3);
  expect(points.map(({ x, y }) => [Math.abs(x), Math.abs(y)])).toEqual(
    rows.map((_, i) => [expected(i, 0), expected(i, 1)]),
  );
});

it('thins each class alike, keeps a rare one, and leaves a small set whole', () => {
  const labels = [...Array(79).fill(0), ...Array(20).fill(1), 2];
  const learnt = (most) =>
    thinned({ fit: ({ rows }) => rows }, most).fit({ rows: labels, labels, classCount: 3 });
  expect(learnt(10)).toEqual([...Array(8).fill(0), 1, 1, 2]);
  expect(learnt(100)).toEqual(labels);
});

it('knows a model that no score can make give a name', () => {
  const why = (confidence) => whyNeverNames({ least: { confidence } });
  expect([why({}), why({ A: 2, B: 2 })]).toEqual(Array(2).fill(expect.stringContaining('never')));
  expect(why({ A: 0.9, B: 2 })).toBeNull();
});
