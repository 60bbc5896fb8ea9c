// Times the search for behaviours and indicators, by processor time.
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { median } from 'simple-statistics';
import { beginBehaviourScan } from '../../src/checks/behaviours/scan.ts';
import { corpusSample } from './measure.ts';

const ROUNDS = 5;
const TINY_FILES = 1000;

function microseconds(files: Uint8Array[]): number {
  const start = process.cpuUsage();
  for (const file of files) {
    const scan = beginBehaviourScan({ role: 'program' });
    scan.update(file);
    scan.finish();
  }
  return process.cpuUsage(start).user;
}

const medianOf = (files: Uint8Array[]): number =>
  median(Array.from({ length: ROUNDS }, () => microseconds(files)));

export function behaviourSpeed(): void {
  const programs = corpusSample(51, 2e6).filter(existsSync);
  const works = {
    'Corpus files': programs.map((path) => new Uint8Array(readFileSync(path))),
    'Random bytes': [new Uint8Array(randomBytes(64e6))],
  };
  for (const [name, files] of Object.entries(works)) {
    const bytes = files.reduce((sum, { length }) => sum + length, 0);
    console.log(`${name}: ${(bytes / medianOf(files)).toFixed(0)} MB/s`);
  }
  const tiny = Array.from({ length: TINY_FILES }, () => new Uint8Array(8));
  console.log(`A file of 8 bytes: ${(medianOf(tiny) / TINY_FILES).toFixed(0)} µs`);
}
