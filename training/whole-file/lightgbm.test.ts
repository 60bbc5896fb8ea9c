import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sum } from 'd3-array';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { predictTrees } from '../../src/ml/boosted-trees.ts';
import { loadTrees, loadWholeFileModel } from '../../src/models/whole-file/model.ts';
import reference from './lightgbm.reference.json';
import { readLightGbm } from './lightgbm.ts';
import { packTrees, prepareWholeFileModel } from './prepare.ts';

const inputsOf = (row) => Float32Array.from(row.split(' '), Number);

describe.each(Object.entries(reference))('where %s', (_, { text, rows, probabilities }) => {
  it('predicts as LightGBM does, once packed and loaded', async () => {
    const files = await packTrees(text, 'test');
    const trees = await loadTrees(async (path) => files[path]);
    rows.forEach((row, i) =>
      expect(predictTrees(trees, inputsOf(row)).probability, row).toBeCloseTo(probabilities[i], 6),
    );
  });

  it('shares all of the distance from one base line among the inputs', () => {
    const trees = readLightGbm(text);
    const bases = rows.map((row) => {
      const { probability, contributions } = predictTrees(trees, inputsOf(row));
      return Math.log(probability / (1 - probability)) - sum(contributions);
    });
    for (const base of bases) expect(base).toBeCloseTo(bases[0], 5);
  });
});

const { text } = reference['NaN is missing'];

it('credits the input that was changed', () => {
  const [low, high] = [-3, 3].map((value) =>
    predictTrees(readLightGbm(text), Float32Array.of(value, 0, 0, 1)),
  );
  expect(low.contributions[0]).toBeLessThan(0);
  expect(high.contributions[0]).toBeGreaterThan(0);
});

it('refuses a model with another objective', () => {
  expect(() => readLightGbm(text.replace('binary sigmoid:1', 'regression'))).toThrow(
    'Only a binary',
  );
});

describe('the build', () => {
  let folder, server, requests;
  const prepare = (route) =>
    prepareWholeFileModel(
      join(folder, 'models'),
      {
        path: 'tiny.model',
        address: `http://127.0.0.1:${server.address().port}${route}`,
        sha256: createHash('sha256').update(text).digest('hex'),
      },
      { cache: join(folder, 'cache') },
    );

  beforeEach(async () => {
    folder = await mkdtemp(join(tmpdir(), 'bytelens-'));
    requests = 0;
    server = createServer(({ url }, response) => {
      requests++;
      response.writeHead(url === '/model' ? 200 : 404).end(text);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
  });
  afterEach(async () => {
    vi.restoreAllMocks();
    server.close().closeAllConnections();
    await rm(folder, { recursive: true });
  });

  it('downloads and converts the model once, with its licence', async () => {
    const log = vi.spyOn(console, 'log').mockImplementation(() => undefined);
    await prepare('/model');
    await prepare('/model');
    expect([requests, log.mock.calls.length]).toEqual([1, 1]);
    const files = (path) => readFile(join(folder, 'models', path));
    expect(await loadTrees(files)).toEqual(readLightGbm(text));
    expect(String(await files('whole-file/LICENSE.txt'))).toMatch(/Joyce[^]*Apache License/);
    await expect(loadWholeFileModel(files)).rejects.toThrow('it takes other features');
  });

  it('says once that the model is missing, writes nothing and goes on', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
    await prepare('/gone');
    expect(warn.mock.calls).toEqual([
      [expect.stringMatching(/^The EMBER2024 model is missing.*404.*$/)],
    ]);
    expect(await readdir(folder)).toEqual([]);
  });
});
