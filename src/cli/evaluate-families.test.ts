import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { writeFiles } from '../../training/write-files.ts';
import { buildPe, concat } from '../samples/writer/build-pe.ts';
import { NETWORK_IDS } from '../ml/networks/network.ts';
import { buildZip } from '../testing/build-zip.ts';
import { evaluateFamilies } from './evaluate-families.ts';
import { MODELS_FOLDER } from './paths.ts';

const hasNetworks = NETWORK_IDS.every((id) => existsSync(join(MODELS_FOLDER, id)));
let folder, log, error;

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'bytelens-'));
  [log, error] = ['log', 'error'].map((name) => vi.spyOn(console, name).mockReturnValue());
});

afterEach(async () => {
  vi.restoreAllMocks();
  await rm(folder, { recursive: true });
});

it.skipIf(!hasNetworks)(
  'answers alike for a program and its image, past stray files (needs the image networks)',
  async () => {
    const program = buildPe({ wide: true });
    const data = concat(program, new Uint8Array(256));
    const image = encode({ width: 256, height: data.length / 256, channels: 1, data });
    await writeFiles(folder, {
      'a/broken.png': image.subarray(0, 50),
      'a/notes.txt': 'notes',
      'a/program.exe': program,
      'b/image.PNG': image,
      'unlabelled.exe': program,
    });
    await evaluateFamilies(folder, { json: true });
    const results = log.mock.calls.map(([line]) => JSON.parse(line));
    expect(results).toEqual([
      { path: join(folder, 'a/program.exe'), label: 'a', name: null, best: expect.any(String) },
      { path: join(folder, 'b/image.PNG'), label: 'b', name: null, best: results[0].best },
    ]);
    expect(error).toHaveBeenLastCalledWith('Skipped 3 files.');
  },
);

it.skipIf(!hasNetworks)(
  'finds the labels in a zip, below a wrapping folder and parts (needs the image networks)',
  async () => {
    const files = { 'set/train/A/1.exe': buildPe(), 'set/test/B/2': buildPe() };
    await writeFiles(folder, { 'set.zip': await buildZip(files) });
    await evaluateFamilies(join(folder, 'set.zip'), { json: true });
    expect(log.mock.calls.map(([line]) => JSON.parse(line).label)).toEqual(['B', 'A']);
  },
);

it('says why a folder gives nothing', async () => {
  await expect(evaluateFamilies(folder, { json: true })).rejects.toThrow('no samples');
  await expect(evaluateFamilies(join(folder, 'x'), { json: true })).rejects.toThrow('no such file');
});
