// The programs that are compared with capa, and capa's own answers, cached because it is slow.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { group } from 'd3-array';
import { untrainedTarget } from '../../src/formats/pe/kind.ts';
import { corpusFile, readCorpusRows, type CorpusRow } from '../../training/corpus/rows.ts';
import { PYTHON, SCRATCH } from './measure.ts';

const CACHE = `${SCRATCH}/capa`;
const [MIN_BYTES, MAX_BYTES] = [20_000, 200_000];
const COUNTS = { native: 45, dotnet: 18 };

export interface ComparedProgram extends CorpusRow {
  isNative: boolean;
  /** Nothing was tuned on it. */
  isKeptOut: boolean;
}

interface CapaRun {
  seconds: number;
  result: {
    rules: Record<
      string,
      { meta: { lib: boolean; is_subscope_rule: boolean; namespace?: string } }
    >;
  } | null;
}

/** One program of each publisher, in the order of their hashes. Every third is kept out. */
export function comparedPrograms(): ComparedProgram[] {
  const rows = readCorpusRows()
    .filter(({ size, stub, packer }) => size >= MIN_BYTES && size <= MAX_BYTES && !stub && !packer)
    .filter((row) => !untrainedTarget(row) && existsSync(corpusFile(row.sha256)))
    .sort((a, b) => a.sha256.localeCompare(b.sha256));
  const firsts = Array.from(group(rows, ({ publisher }) => publisher).values(), ([first]) => first);
  return [true, false].flatMap((isNative) =>
    firsts
      .filter(({ toolchain }) => (toolchain !== '.NET') === isNative)
      .slice(0, isNative ? COUNTS.native : COUNTS.dotnet)
      .map((row, i) => ({ ...row, isNative, isKeptOut: i % 3 === 2 })),
  );
}

/** Null where capa failed. */
export function capaOn({ sha256 }: CorpusRow): { seconds: number; rules: string[] } | null {
  const path = `${CACHE}/${sha256}.json`;
  if (!existsSync(path)) {
    const rules = `${process.env.BYTELENS_WEIGHTS}/capa-rules`;
    const args = ['-B', 'scripts/reference/capa_run.py', rules, corpusFile(sha256)];
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(path, execFileSync(PYTHON, args, { maxBuffer: Infinity }));
  }
  const { seconds, result } = JSON.parse(readFileSync(path, 'utf8')) as CapaRun;
  const shown = Object.entries(result?.rules ?? {}).filter(
    ([, { meta }]) =>
      !meta.lib && !meta.is_subscope_rule && !meta.namespace?.startsWith('internal/'),
  );
  return result && { seconds, rules: shown.map(([name]) => name) };
}
