import { encode } from 'fast-png';
import { encode as encodeJpeg } from 'jpeg-js';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { ascii, buildPe } from '../../samples/writer/build-pe.ts';
import { seededRandom } from '../../ml/random.ts';
import { buildZip } from '../../testing/build-zip.ts';
import { syntheticDataSet } from '../synthetic/families.ts';
import { noise } from '../synthetic/fillings.ts';
import { readDataSet } from './data-set.ts';
import { checkDataSize } from './listing.ts';
import { samplesIn } from './single-file.ts';
import { findLabels, labelOf } from './layout.ts';
import { selectSamples } from './selection.ts';
import { surveyOf } from './survey.ts';

const entryOf = (path, bytes) => ({
  path,
  size: bytes.length,
  open: (use) => use(memorySource(bytes)),
});
const bytesOf = (seed, length = 4096) => noise(length, seededRandom(seed)).map((byte) => byte || 1);
const program = (seed) => buildPe({ sections: [{ name: '.data', data: bytesOf(seed) }] });
const png = (data, width = 64) => encode({ width, height: data.length / width, channels: 1, data });
const many = (label, count, fileOf) =>
  Array.from({ length: count }, (_, i) =>
    entryOf(`${label}/${i}`, fileOf(label.charCodeAt(0) * 100 + i)),
  );

it.each([
  [
    ['A/1', 'B/more/1', 'loose'],
    ['A', 'B', null],
  ],
  [
    ['x/y/A/1', 'x/y/B/1', 'x/plot.png'],
    ['A', 'B', null],
  ],
  [
    ['x/Train/A/1', 'x/Train/B/1', 'x/val/a/1', 'x/test/1', 'x/docs/B/1'],
    ['A', 'B', 'A', null, null],
  ],
  [
    ['train/A/1', 'train/B/1'],
    ['A', 'B'],
  ],
  [
    ['train/1', 'test/1'],
    ['train', 'test'],
  ],
  [['A/1'], ['A']],
  [
    ['malware/A/1', 'malware/B/2', 'benign/3'],
    ['A', 'B', 'benign'],
  ],
  [
    ['train_set/A/1', 'test_set/A/2'],
    ['A', 'A'],
  ],
])('finds the labels of %j', (paths, labels) => expect(findLabels(paths).labels).toEqual(labels));

describe('an untidy folder', async () => {
  const entries = [
    ...many('A', 6, program),
    ...many('B', 5, (seed) => png(program(seed))),
    entryOf('C/dump.bytes', ascii('00401000 56 8D ??\n')),
    entryOf('A/copy.png', png(program(6500))),
    entryOf('B/patched.exe', program(6501).with(2000, 0)),
    entryOf('A/Thumbs.db', bytesOf(1)),
    entryOf('__MACOSX/A/._1.png', bytesOf(2)),
    entryOf('A/empty.exe', new Uint8Array()),
    entryOf('A/photo.jpg', Uint8Array.of(0xff, 0xd8, 0xff, 0xe0)),
  ];
  const dataSet = await readDataSet(entries);
  const select = (options) =>
    selectSamples(dataSet, { split: 'grouped', ...options }, { needsBytes: true });

  it('is surveyed', async () => {
    const { classes, duplicates, unreadable, skipped } = structuredClone(await surveyOf(dataSet));
    expect(
      classes.map(({ examples, ...counts }) => [...Object.values(counts), examples.length]),
    ).toEqual([
      ['A', 7, 6, false, 3],
      ['B', 6, 6, false, 3],
      ['C', 1, 1, true, 1],
    ]);
    const acrossLabels = [{ labels: ['A', 'B'], paths: ['A/1', 'B/patched.exe'] }];
    expect(duplicates).toEqual({ exact: 1, near: 1, acrossLabels });
    expect(unreadable.map(({ path }) => path)).toEqual(['A/empty.exe', 'A/photo.jpg']);
    expect(skipped).toBe(2);
  });

  it('reads the same in any order', async () => {
    expect(await readDataSet(entries.toReversed())).toEqual(dataSet);
  });

  it('gives a run the classes that are large enough, grouped or not', () => {
    const groupCount = ({ samples }) => new Set(samples.map(({ group }) => group)).size;
    expect(select({}).labels).toEqual(['A', 'B']);
    expect([select({}), select({ split: 'random' })].map(groupCount)).toEqual([11, 13]);
    expect(select({ onlyLabels: ['b', 'a'] }).samples).toHaveLength(13);
    expect(() => select({ minSamples: 7 })).toThrow('there is one');
    expect(() => select({ onlyLabels: ['D'] })).toThrow('no class D');
  });
});

it('tells resized pictures from byte images without a header', async () => {
  const folder = (lengthOf) =>
    readDataSet(
      [...'AB'].flatMap((label) => many(label, 5, (seed) => png(bytesOf(seed, lengthOf(seed))))),
    );
  const [resized, whole] = [
    await folder(() => 4096),
    await folder((seed) => 64 * (60 + (seed % 7))),
  ];
  expect(new Set(whole.samples.map(({ kind }) => kind))).toEqual(new Set(['byte image']));
  expect(selectSamples(resized, { split: 'grouped' }, { needsBytes: false }).samples).toHaveLength(
    10,
  );
  expect(() => selectSamples(resized, { split: 'grouped' }, { needsBytes: true })).toThrow(
    'resized',
  );
});

it('takes JPEGs of any size as pictures that hold no bytes', async () => {
  const jpeg = (seed) => {
    const [width, height] = [32, 20 + (seed % 7)];
    const data = [...bytesOf(seed, width * height)].flatMap((grey) => [grey, grey, grey, 255]);
    return encodeJpeg({ width, height, data }).data;
  };
  const survey = await surveyOf(await readDataSet([...many('A', 5, jpeg), ...many('B', 5, jpeg)]));
  expect(survey.kinds).toEqual([{ kind: 'resized picture', samples: 10 }]);
  expect(survey.classes[0].examples).toHaveLength(3);
});

it('refuses too many samples by their names, and counts only those that a run would use', async () => {
  const unopened = (label, count) =>
    Array.from({ length: count }, (_, i) => ({
      path: `${label}/${i}.png`,
      open: () => expect.fail(),
    }));
  const two = [...unopened('A', 10_000), ...unopened('B', 10_001)];
  await expect(readDataSet(two)).rejects.toThrow('has 2 classes and 20,001 samples');
  const three = [...two, ...unopened('C', 5)];
  await expect(checkDataSize(three, {})).rejects.toThrow('has 3 classes and 20,006 samples');
  await checkDataSize(three, { onlyLabels: ['a', 'c'] });
  await checkDataSize(three);
  await checkDataSize([...two.slice(1), entryOf('A/1.asm', ascii('text'))], {});
});

it('tells a zipped table from a zip of samples that lists them in a table', async () => {
  const opened = async (files) => samplesIn(memorySource(await buildZip(files)));
  const table = { 'labels.csv': ascii('a,b'), 'README.md': ascii('text') };
  expect(await opened(table)).toBeNull();
  const samples = Array.from({ length: 10 }, (_, i) => [`${i % 2}/${i}.exe`, program(i)]);
  expect(await opened({ ...table, ...Object.fromEntries(samples) })).toHaveLength(12);
  await expect(samplesIn(memorySource(program(1)))).rejects.toThrow('That file is a program');
});

it('finds the duplicates that are planted in the synthetic families', async () => {
  const { duplicates, samples } = await surveyOf(await readDataSet(syntheticDataSet()));
  expect([samples, duplicates]).toEqual([120, { exact: 15, near: 15, acrossLabels: [] }]);
}, 60_000);

it('says why there is nothing to use', async () => {
  await expect(readDataSet([entryOf('a.exe', program(1))])).rejects.toThrow('<label>/<sample>');
  await expect(readDataSet([entryOf('A/a.png', ascii('text'))])).rejects.toThrow(
    'A/a.png: The file is not',
  );
  await expect(readDataSet(many('flat', 3, program))).rejects.toThrow('a subfolder for each class');
  await expect(readDataSet(Array(50_001).fill(null))).rejects.toThrow('at most 50,000');
});

it('takes the label from the first folder', () => {
  expect(['Gbot/a.png', 'Gbot\\more\\a.png'].map(labelOf)).toEqual(['Gbot', 'Gbot']);
  expect(() => labelOf('a.png')).toThrow('not in a folder');
});
