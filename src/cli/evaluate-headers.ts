// `bytelens evaluate headers`: scores each row of a header table.
import { naming } from '../common/errors.ts';
import { countOf, formatCount, formatPercent } from '../common/format.ts';
import { hasGoHeader, kindOf, untrainedTarget, type ProgramKind } from '../formats/pe/kind.ts';
import { parseHeaderTable } from '../lab/tables/header-table.ts';
import { readTableText } from '../lab/tables/table-text.ts';
import { readDetector } from '../models/detector/saved.ts';
import { levelOf, scoreHeaders } from '../models/detector/scoring.ts';
import { startWasm } from '../ml/wasm.ts';
import type { Level } from '../verdict/policy.ts';
import { withFileSource } from './disk.ts';
import { shippedModels } from './model-files.ts';

const LEVELS: Level[] = ['malware-like', 'suspicious', 'no-signs', 'not-assessed'];
const COLUMN_WIDTH = 16;

interface Judged {
  kind: ProgramKind;
  level: Level;
  score: number;
}

async function judgeTable(path: string): Promise<Judged[]> {
  const headers = parseHeaderTable(await withFileSource(path, readTableText));
  await startWasm();
  const detector = await readDetector(shippedModels);
  const scores = await scoreHeaders(detector, headers);
  return headers.map((header, i) => {
    const kind = kindOf(header);
    const level = levelOf(scores[i], detector.calibration[kind]);
    const abstains = untrainedTarget(header) || hasGoHeader(header);
    return { kind, level: abstains ? 'not-assessed' : level, score: scores[i] };
  });
}

function summary(rows: Judged[]): string[] {
  const counts = (name: string, some: Judged[]): string[] => [
    name,
    ...LEVELS.map((wanted) => {
      const count = some.filter(({ level }) => level === wanted).length;
      return `${formatCount(count)} (${formatPercent(count / some.length)})`;
    }),
  ];
  const kinds = [...new Set(rows.map(({ kind }) => kind))].sort();
  const grid = [
    ['kind', ...LEVELS],
    ...kinds.map((name) =>
      counts(
        name,
        rows.filter(({ kind }) => kind === name),
      ),
    ),
    counts('all', rows),
  ];
  return [
    `${countOf(rows.length, 'row')}, judged by their header fields alone.`,
    '',
    ...grid.map((cells) =>
      cells
        .map((cell) => cell.padEnd(COLUMN_WIDTH))
        .join('')
        .trimEnd(),
    ),
    '',
    'Header fields do not show whether a file is a standard installer or is packed. `bytelens scan` checks that too.',
    "Add --json for each row's level and score.",
  ];
}

/** Prints the detector's answer for each row of a table of header fields, or a summary of them. */
export async function evaluateHeaders(path: string, { json }: { json?: boolean }): Promise<void> {
  const rows = await judgeTable(path).catch(naming(path));
  const lines = json
    ? rows.map(({ level, score }) => JSON.stringify({ level, score }))
    : summary(rows);
  process.stdout.write(`${lines.join('\n')}\n`);
}
