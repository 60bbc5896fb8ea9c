import fc from 'fast-check';
import { expect, it } from 'vitest';
import { InputError } from '../../common/errors.ts';
import { seededRandom } from '../../ml/random.ts';
import { labMethods } from './methods.ts';
import { packFamilyModel, readFamilyModel } from './stored.ts';
import { HASHING_PAPER_VIEWS } from './views.ts';

const random = seededRandom(1);
const methods = labMethods(HASHING_PAPER_VIEWS.slice(0, 1));
const rows = [0, 1].map(() => new Float32Array(96).map(random));
const learned = methods.map(({ classifier }) =>
  classifier.fit({ rows, labels: [0, 1], classCount: 2 }, random),
);
const least = { confidence: { A: 0.5, B: 0.5 }, familiarity: 0.5 };
const recipe = { methods, classes: ['A', 'B'], stages: [1, 1], votes: [1, 1], least };

async function check(editModel, editManifest = () => {}) {
  const model = {
    recipe: { ...recipe },
    learned: structuredClone(learned),
    noun: 'family',
    period: '',
    networks: {},
  };
  editModel(model);
  const files = await packFamilyModel(model);
  const manifest = JSON.parse(new TextDecoder().decode(files['family/manifest.json']));
  editManifest(manifest);
  files['family/manifest.json'] = new TextEncoder().encode(JSON.stringify(manifest));
  return readFamilyModel(async (path) => files[path]);
}

it('accepts a sound model without reading a network', () =>
  expect(check(() => {})).resolves.toMatchObject({ recipe: { classes: ['A', 'B'] } }));

it.each([
  ['wrong shape', ({ recipe }) => (recipe.classes = ['A', 'B', 'C'])],
  ['wrong shape', ({ recipe }) => (recipe.stages = [1, 2])],
  [
    'wrong shape',
    ({ learned }) => (learned[0].classes = { shape: [2 ** 40, 0], values: new Float32Array() }),
  ],
  ['bias is missing', ({ learned }) => delete learned[1].bias],
  ['out of range', ({ learned }) => (learned[1].kernel.values[3] = NaN)],
  ['out of range', ({ learned }) => (learned[1].spread.values[3] = 0)],
  ['recipe is not valid', ({ recipe }) => (recipe.stages = [1, 0])],
  ['recipe is not valid', ({ recipe }) => (recipe.votes = [1])],
  ['recipe is not valid', ({ recipe }) => (recipe.classes = ['A', 'A'])],
  [
    'recipe is not valid',
    ({ recipe }) => Object.assign(recipe, { methods: [methods[0]], stages: [1], votes: [1] }),
  ],
  ['period is not valid', (model) => (model.period = 'x'.repeat(1000))],
])('refuses a model: %s', (cause, edit) => expect(check(edit)).rejects.toThrow(cause));

it('fails with a message whatever stands in the manifest', () => {
  const replace = (node, [step, ...rest], value) => {
    const key = Object.keys(node)[step % Object.keys(node).length];
    if (rest.length > 0 && typeof node[key] === 'object') replace(node[key], rest, value);
    else node[key] = value;
  };
  const paths = fc.array(fc.nat(50), { minLength: 1, maxLength: 5 });
  const isHandled = (path, value) =>
    check(
      () => {},
      (manifest) => replace(manifest, path, value),
    ).then(
      () => true,
      (error) => error instanceof InputError,
    );
  return fc.assert(fc.asyncProperty(paths, fc.jsonValue(), isHandled), { seed: 1, numRuns: 300 });
});
