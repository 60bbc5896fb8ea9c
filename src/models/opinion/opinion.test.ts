import { beforeAll, expect, test } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { InputError } from '../../common/errors.ts';
import { parseLayout } from '../../formats/pe/parse.ts';
import { buildPe } from '../../samples/writer/build-pe.ts';
import { matrixOf, vectorOf } from '../../ml/classifiers/vectors.ts';
import { packModel } from '../../ml/store.ts';
import { fitChannels } from '../../ml/tabular/channels.ts';
import { startWasm } from '../../ml/wasm.ts';
import { FIELDS } from './fields.ts';
import { loadOpinion } from './opinion.ts';

const headers = await parseLayout(memorySource(buildPe()));
const manifest = {
  input: 'header-table@1',
  method: 'tree',
  accuracy: 0.9,
  fields: ['Machine'],
  encoding: { type: 'z-scores', columns: [{ mean: 0, deviation: 1 }] },
  referenceLogit: 2,
};
const treeWith = (root) => ({ nodes: matrixOf([root, [-1, 2, 0], [-1, -2, 0]]) });
const tree = treeWith([0, 1000, 2]);
const channels = fitChannels([{ values: Float64Array.of(1), label: 1, copies: 1 }]).encoding;

async function load(changes, weights = tree) {
  const files = await packModel('opinion', { ...manifest, ...changes }, weights);
  return loadOpinion(async (path) => files[path]);
}

beforeAll(startWasm);

test('the fields on offer are those that the parser reads', () => {
  const read = Object.keys({ ...headers.dos, ...headers.coff, ...headers.optional });
  expect(FIELDS.toSorted()).toEqual(read.toSorted());
});

test('a saved tree judges a header, and checks itself', async () => {
  const opinion = await load({});
  expect(await opinion.predict(headers)).toEqual({
    score: expect.closeTo(0.8808, 4),
    malware: true,
    method: 'tree',
    accuracy: 0.9,
  });
  expect(await opinion.selfCheck()).toBe(true);
  expect(await (await load({ referenceLogit: 1 })).selfCheck()).toBe(false);
});

test.each([
  ['another version', { input: 'header-table@2' }, tree, /another version/],
  ['an unknown method', { method: 'constructor' }, tree, /manifest/],
  ['an unknown field', { fields: ['__proto__'] }, tree, /manifest/],
  ['more fields than columns', { fields: ['Machine', 'Magic'] }, tree, /manifest/],
  ['an accuracy above 1', { accuracy: 7 }, tree, /manifest/],
  [
    'too few centres',
    { method: 'model1', encoding: { ...channels, centres: [0] } },
    tree,
    /manifest/,
  ],
  ['a cycle', {}, treeWith([0, 1, 0]), /no leaf/],
  ['a child beyond the end', {}, treeWith([0, 1, 3]), /no leaf/],
  ['a column beyond the end', {}, treeWith([1, 1, 2]), /no leaf/],
  ['a threshold that is no number', {}, treeWith([0, NaN, 2]), /not numbers/],
  ['no nodes', {}, { nodes: { shape: [0, 3], values: new Float32Array() } }, /do not fit/],
  ['no tensors', {}, {}, /do not fit/],
  ['a spare tensor', {}, { ...tree, spare: vectorOf([1]) }, /do not fit/],
  ["another method's weights", { method: 'model1', encoding: channels }, tree, /do not fit/],
  [
    'support vectors that are too wide',
    { method: 'svm' },
    { points: matrixOf([[1, 2]]), coefficients: vectorOf([1]) },
    /do not fit/,
  ],
])('a model with %s is refused', async (_, changes, weights, message) => {
  const error = await load(changes, weights).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});
