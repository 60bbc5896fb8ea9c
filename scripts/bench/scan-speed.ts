// The command line against md5sum, sha1sum and sha256sum in turn: a folder, tiny files, one large file.
import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { sum } from 'd3-array';
import { corpusSample, largeFile, milliseconds, raceMilliseconds, SCRATCH } from './measure.ts';

const ROUNDS = Number(process.env.ROUNDS ?? 3);
const FOLDER = { every: 25, maxBytes: 15e6 };
const TINY_FILES = 1000;
const LARGE_BYTES = 1e9;
const QUICK = ['--no-family', '--no-packs'];
const SMALL_BYTES = 20_000;
/** The exit codes of a crash and of an error. */
const FAILURES = [1, 2];

function scan(paths: string[], flags: string[]): void {
  const { status } = spawnSync(
    process.execPath,
    ['dist/cli/bytelens.js', 'scan', ...paths, ...flags],
    { stdio: 'ignore' },
  );
  if (status === null || FAILURES.includes(status)) throw new Error('The scan failed.');
}

function hashInTurn(paths: string[]): void {
  for (const tool of ['md5sum', 'sha1sum', 'sha256sum']) execFileSync(tool, paths);
}

function folderOf<T>(name: string, items: T[], write: (path: string, item: T) => void): string[] {
  const folder = `${SCRATCH}/${name}`;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  items.forEach((item, i) => write(`${folder}/${i}`, item));
  return readdirSync(folder).map((file) => `${folder}/${file}`);
}

function print(work: string, ours: number, peer: string, theirs: number): void {
  const seconds = (time: number): string => `${(time / 1000).toFixed(2)} s`;
  console.log(
    `${work}: ${seconds(ours)}; ${peer}: ${seconds(theirs)}; ${(ours / theirs).toFixed(1)} times`,
  );
}

export async function scanSpeed(): Promise<void> {
  const programs = folderOf('programs', corpusSample(FOLDER.every, FOLDER.maxBytes), (path, file) =>
    copyFileSync(file, path),
  );
  const megabytes = Math.round(sum(programs, (path) => statSync(path).size) / 1e6);
  const [usual, quick, tools] = await raceMilliseconds(
    ROUNDS,
    () => scan(programs, []),
    () => scan(programs, [...QUICK, '--json']),
    () => hashInTurn(programs),
  );
  print(`${programs.length} programs of ${megabytes} MB`, usual, 'the three tools', tools);
  print('The same with --no-packs --no-family --json', quick, 'the three tools', tools);

  const tiny = folderOf('tiny', [...new Array(TINY_FILES).keys()], (path, i) =>
    writeFileSync(path, String(i).padStart(8)),
  );
  const [many, one] = await raceMilliseconds(
    ROUNDS,
    () => scan([`${SCRATCH}/tiny`], []),
    () => scan(tiny.slice(0, 1), []),
  );
  print(`${TINY_FILES} files of 8 bytes`, many, 'one', one);

  const large = [await largeFile(LARGE_BYTES)];
  const hashed = await milliseconds(() => hashInTurn(large));
  print('One file of 1 GB', await milliseconds(() => scan(large, [])), 'the three tools', hashed);

  const small = programs.find((path) => statSync(path).size < SMALL_BYTES)!;
  const [whole, bare] = await raceMilliseconds(
    ROUNDS,
    () => scan([small], []),
    () => scan([small], ['--no-family']),
  );
  print('One small program', whole, 'with --no-family', bare);
}
