// Timing and printing helpers for the benchmarks.
import { execFileSync } from 'node:child_process';
import { createWriteStream, existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { median } from 'simple-statistics';
import { corpusFile, readCorpusRows } from '../../training/corpus/rows.ts';

export const PYTHON = process.env.PYTHON ?? 'python3';
export const SCRATCH = '.cache/bench';
const FILLER_BYTES = 100e6;
const HEADER_BYTES = 4096;

export async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The processor time that `work` takes on all threads together, in milliseconds. */
export async function cpuTimeOf(work: () => unknown): Promise<number> {
  const start = cpuMilliseconds();
  await work();
  return cpuMilliseconds() - start;
}

/** The median time of each, after a round that warms up. They take turns, so that a slow spell hits all. */
export async function raceMilliseconds(
  rounds: number,
  ...works: (() => unknown)[]
): Promise<number[]> {
  const times = works.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [i, work] of works.entries()) times[i].push(await milliseconds(work));
  }
  return times.map((own) => median(own.slice(1)));
}

/** The peer's time for each file, in milliseconds. */
export function pythonPeer(work: 'tables' | 'pictures', files: string[]): number[] {
  const options = { input: `${files.join('\n')}\n`, encoding: 'utf8' } as const;
  return execFileSync(PYTHON, ['-B', 'scripts/reference/peers.py', work], options)
    .trim()
    .split('\n')
    .map(Number);
}

/** Runs a script of scripts/reference that answers each line of its input with a line of JSON. */
export function askPython<Answer>(script: string, lines: string[]): Answer[] {
  const input = lines.map((line) => `${line}\n`).join('');
  const options = { input, encoding: 'utf8', maxBuffer: Infinity } as const;
  return execFileSync(PYTHON, ['-B', `scripts/reference/${script}`], options)
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export function printRace(work: string, ours: number, peer: string, theirs: number): void {
  console.log(
    `${work}: ${ours.toFixed(0)} ms; ${peer}: ${theirs.toFixed(0)} ms; ${(theirs / ours).toFixed(2)} times as fast`,
  );
}

/** Every `step`th file of the corpus. */
export function corpusSample(step: number, maxBytes = Infinity): string[] {
  return readCorpusRows()
    .filter(({ size }) => size <= maxBytes)
    .filter((_, index) => index % step === 0)
    .map(({ sha256 }) => corpusFile(sha256))
    .filter(existsSync);
}

/** A file of any size made of corpus programs end to end, so that it starts as one and holds no other. */
export async function largeFile(size: number): Promise<string> {
  const path = `${SCRATCH}/${size}.exe`;
  if (existsSync(path)) return path;
  mkdirSync(SCRATCH, { recursive: true });
  const filler = Buffer.concat(corpusSample(17, 2e6).map((file) => readFileSync(file))).subarray(
    0,
    FILLER_BYTES,
  );
  const start = Buffer.from(filler.subarray(0, HEADER_BYTES));
  // Each header that was left would be found, and scanned as a child.
  for (const mark of ['MZ', 'PK', '7z', 'Ra', 'MS', '\xd0\xcf']) {
    for (let at = 0; (at = filler.indexOf(mark, at, 'latin1')) >= 0;) filler[at] = 0;
  }
  function* chunks(): Generator<Buffer> {
    yield start;
    for (let left = size - start.length; left > 0; left -= filler.length)
      yield filler.subarray(0, Math.min(left, filler.length));
  }
  await pipeline(chunks(), createWriteStream(`${path}.part`));
  renameSync(`${path}.part`, path);
  return path;
}
