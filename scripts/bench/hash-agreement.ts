// TLSH and ssdeep against py-tlsh and ppdeep, on corpus programs.
import { execFileSync } from 'node:child_process';
import { withFileSource } from '../../src/cli/disk.ts';
import { hashesOf } from '../../src/features/hashes.ts';
import { corpusSample, PYTHON } from './measure.ts';

/** ppdeep is pure Python, and takes about a second a megabyte. */
const MAX_BYTES = 500_000;
const EVERY = 25;

export async function hashAgreement(): Promise<void> {
  const files = corpusSample(EVERY, MAX_BYTES);
  const options = { input: `${files.join('\n')}\n`, encoding: 'utf8' } as const;
  const printed = execFileSync(PYTHON, ['-B', 'scripts/reference/fuzzy_hashes.py', '-'], options);
  const theirs = printed
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const same = { tlsh: 0, ssdeep: 0 };
  for (const [i, file] of files.entries()) {
    const ours = await withFileSource(file, hashesOf);
    for (const name of ['tlsh', 'ssdeep'] as const)
      same[name] += Number(ours[name] === theirs[i][name]);
  }
  console.log(
    `Of ${files.length} files, TLSH is the same for ${same.tlsh} and ssdeep for ${same.ssdeep}.`,
  );
  if (Math.min(same.tlsh, same.ssdeep) < files.length) process.exitCode = 1;
}
