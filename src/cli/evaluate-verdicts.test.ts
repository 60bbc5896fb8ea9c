import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { afterAll, afterEach, beforeAll, expect, it, vi } from 'vitest';
import { writeFiles } from '../../training/write-files.ts';
import { ordinaryProgram, packedProgram } from '../samples/programs.ts';
import { concat } from '../samples/writer/build-pe.ts';
import { evaluateVerdicts } from './evaluate-verdicts.ts';

function imageOf(program) {
  const data = concat(program, new Uint8Array(256));
  return encode({ width: 256, height: data.length / 256, channels: 1, data });
}

let folder;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'bytelens-'));
  await writeFiles(folder, {
    'benign/.DS_Store': 'left by a file manager',
    'benign/tool.png': imageOf(ordinaryProgram()),
    'crypter/broken.png': imageOf(packedProgram()).subarray(0, 50),
    'crypter/image.png': imageOf(packedProgram()),
    'crypter/program.exe': packedProgram(),
    'unlabelled.exe': packedProgram(),
  });
});
afterEach(() => vi.restoreAllMocks());
afterAll(() => rm(folder, { recursive: true }));

async function output(json) {
  const [log, error] = ['log', 'error'].map((name) => vi.spyOn(console, name).mockReturnValue());
  await evaluateVerdicts(folder, { json });
  return { lines: log.mock.calls.flat(), errors: error.mock.calls.flat() };
}

it('judges a program and its image alike, names what it skips, and writes nothing', async () => {
  const before = await readdir(folder, { recursive: true });
  const { lines, errors } = await output(true);
  const [ordinary, ...packed] = lines.map((line) => JSON.parse(line));
  expect(ordinary).toEqual({
    path: join(folder, 'benign/tool.png'),
    label: 'benign',
    level: expect.stringMatching(/^(no-signs|not-assessed)$/),
  });
  expect(packed).toEqual(
    ['image.png', 'program.exe'].map((name) => ({
      path: join(folder, 'crypter', name),
      label: 'crypter',
      level: 'malware-like',
    })),
  );
  expect(errors.join('\n')).toMatch(/broken\.png.*unlabelled\.exe.*Skipped 2 files/s);
  expect(await readdir(folder, { recursive: true })).toEqual(before);
});

it("gives recall and false alarms with Wilson's intervals", async () => {
  const [recall, falseAlarms] = (await output(false)).lines.at(-1).split('False alarms');
  expect(recall).toMatch(/suspicious or worse +100% \(34% to 100%\), 2 of 2/);
  expect(falseAlarms).toMatch(/suspicious or worse +0% \(0% to 79%\), 0 of 1/);
});

it('says why a folder gives nothing', async () => {
  vi.spyOn(console, 'error').mockReturnValue();
  const run = (name) => evaluateVerdicts(join(folder, name), { json: true });
  await expect(run('crypter')).rejects.toThrow('no samples');
  await expect(run('absent')).rejects.toThrow('no such file');
});
