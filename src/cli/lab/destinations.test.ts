import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { runHeaderExperiment } from '../../lab/headers/experiment.ts';
import { readColumnTable } from '../../lab/headers/read-table.ts';
import { summarizeTable } from '../../lab/headers/summary.ts';
import { syntheticHeaderTable } from '../../lab/headers/synthetic.ts';
import { withFileSource } from '../disk.ts';
import { diskCache } from './disk-cache.ts';
import { registerHeaders } from './headers.ts';
import { registerImages } from './images.ts';
import { deliver } from './output.ts';

const TABLE = syntheticHeaderTable().split('\n', 101).join('\n');
const MODEL_START = /^{"format":"bytelens-model"/;
let folder, log;
const at = (name) => join(folder, name);
const read = (name) => readFileSync(at(name), 'utf8');

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'bytelens-'));
  writeFileSync(at('mine.csv'), TABLE);
  log = vi.spyOn(console, 'log').mockReturnValue();
});

afterEach(() => {
  vi.restoreAllMocks();
  rmSync(folder, { recursive: true });
});

function lab(...args) {
  const command = new Command();
  registerHeaders(command);
  registerImages(command);
  return command.parseAsync(args, { from: 'user' });
}

const train = (table, ...args) =>
  lab('headers', at(table), '--label', 'Malware', '--method', 'tree', ...args);

test.each([
  [['--save-model', 'mine.csv'], /is not a Bytelens model/],
  [['--save-model', 'link'], /is not a Bytelens model/],
  [['--save-model', 'sub'], /needs a file name/],
  [['--save-model', 'new/'], /needs a file name/],
  [['--save-model', 'both', '--out', 'both'], /needs a file name/],
  [['--save-model', 'mine.csv/model'], /could not be written: not a directory/],
  [['--save-model', 'm'.repeat(300)], /name too long/],
  [['--save-model', 'model', '--out', 'mine.csv'], /part of the path is a file, not a folder/],
])('%j is refused before training', async (args, message) => {
  mkdirSync(at('sub'));
  symlinkSync(at('mine.csv'), at('link'));
  const flags = args.map((arg) => (arg.startsWith('--') ? arg : at(arg)));
  await expect(train('mine.csv', ...flags)).rejects.toThrow(message);
  await expect(lab('family', '--synthetic', ...flags)).rejects.toThrow(message);
  expect(log).not.toHaveBeenCalled();
  expect(read('mine.csv')).toBe(TABLE);
});

test('a model replaces an earlier one, and is on disk before anything is printed', async () => {
  log.mockImplementation(() => expect(read('new/model')).toMatch(MODEL_START));
  await train('mine.csv', '--save-model', at('new/model'));
  const first = read('new/model');
  await train('mine.csv', '--save-model', at('new/model'), '--seed', '2');
  expect(read('new/model')).not.toBe(first);
  expect(readdirSync(at('new'))).toEqual(['model']);
  expect(log).toHaveBeenCalledTimes(2);
});

test('a model that is of no use leaves an earlier one in place', async () => {
  await train('mine.csv', '--save-model', at('model'));
  const earlier = read('model');
  const table = await withFileSource(at('mine.csv'), readColumnTable);
  const settings = { ...summarizeTable(table).defaults, methods: ['tree'], seed: 2 };
  const outcome = await runHeaderExperiment(table, settings, () => undefined);
  await expect(
    deliver({ ...outcome, whyUnusable: 'No use.' }, undefined, { saveModel: at('model') }),
  ).rejects.toThrow('was not replaced. No use.');
  expect(read('model')).toBe(earlier);
  expect(log).toHaveBeenCalledTimes(2);
});

test('a saved table never replaces the input', async () => {
  writeFileSync(at('test-scores.csv'), TABLE);
  await train('test-scores.csv', '--out', folder);
  expect(read('test-scores.csv')).toBe(TABLE);
  expect(read('test-scores-2.csv')).toMatch(/^Method,/);
});

test('saved tables and plots name the data and the seed, and say that it is synthetic', async () => {
  await train('mine.csv', '--out', at('out'), '--seed', '42');
  const files = readdirSync(at('out'));
  expect(files).toContain('accuracy-beside-the-paper.svg');
  for (const name of files) expect(read(`out/${name}`)).toMatch(/mine\.csv.*seed 42.*synthetic/s);
});

test('a folder that fails during the run costs neither the model nor the printed result', async () => {
  const table = await withFileSource(at('mine.csv'), readColumnTable);
  const settings = { ...summarizeTable(table).defaults, methods: ['tree'] };
  const outcome = await runHeaderExperiment(table, settings, () => undefined);
  await expect(
    deliver(outcome, undefined, { out: at('mine.csv/gone'), saveModel: at('model') }),
  ).rejects.toThrow('could not be written');
  expect(read('model')).toMatch(MODEL_START);
  expect(log).toHaveBeenCalledWith(expect.stringContaining('Test scores'));
});

test('a cache that fails during the run says so once, and does not end it', async () => {
  const error = vi.spyOn(console, 'error').mockReturnValue();
  const cache = await diskCache(at('cache'));
  rmSync(at('cache'), { recursive: true });
  writeFileSync(at('cache'), '');
  for (const key of 'ab') await cache.put(key, [Float32Array.of(1)]);
  expect(error).toHaveBeenCalledOnce();
});
