import { join, parse } from 'node:path';
import { toCsv } from '../../report/csv.ts';
import { formatPercent, slug } from '../../common/format.ts';
import { plotSvg } from '../../lab/plots/svg.ts';
import { printable, printableJson } from '../../common/printable.ts';
import { encodeModelFile } from '../../lab/model-file.ts';
import type { LabResult, LabTable, OnProgress, TrainedModel } from '../../lab/result.ts';
import { writeWhole } from '../write-whole.ts';

const PROGRESS_EVERY_MS = 5000;

/** Aligned for a terminal, and valid Markdown. */
function tableText({ title, columns, rows }: LabTable): string {
  const lines = [columns, ...rows].map((row) => row.map((cell) => printable(String(cell ?? ''))));
  const widths = columns.map((_, i) => Math.max(3, ...lines.map((line) => line[i]?.length ?? 0)));
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  const padded = lines.map(
    (line) => `| ${line.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`,
  );
  return ['', printable(title), '', ...padded].join('\n');
}

/** With `json`, the last lines are the scores, one for each method. `out` gets CSV and SVG files. */
export async function printLabResult(
  result: LabResult,
  { json, out }: { json?: boolean; out?: string },
): Promise<void> {
  const { title, notes, tables, plots, scores } = result;
  const lines = json
    ? [{ title, notes, tables }, ...scores].map(printableJson)
    : [...[title, ...notes].map(printable), ...tables.map(tableText)];
  console.log(lines.join('\n'));
  if (!out) return;
  for (const table of tables) {
    await writeWhole(join(out, `${slug(table.title)}.csv`), toCsv([table.columns, ...table.rows]));
  }
  for (const plot of plots) await writeWhole(join(out, `${slug(plot.title)}.svg`), plotSvg(plot));
}

/** Writes to standard error, and seldom enough for a log. */
export function labProgress(): OnProgress {
  let last = Date.now();
  return ({ stage, done }) => {
    if (Date.now() - last < PROGRESS_EVERY_MS) return;
    last = Date.now();
    console.error(`${formatPercent(done)} ${printable(stage)}`);
  };
}

/** The model is named after its file. */
export async function saveTrainedModel(path: string, model: TrainedModel): Promise<void> {
  const file = encodeModelFile({ ...model, name: parse(path).name });
  await writeWhole(path, new Uint8Array(await file.arrayBuffer()));
}
