// Saves and prints the result of a Lab command, and shows its progress.
import { basename, resolve } from 'node:path';
import { formatPercent } from '../../common/format.ts';
import { printable, printableJson } from '../../common/printable.ts';
import { captionOf } from '../../lab/plots/exports.ts';
import type { LabResult, LabTable, OnProgress, TrainedModel } from '../../lab/result.ts';
import { saveFigures, saveTrainedModel, type Destinations } from './destinations.ts';

const PROGRESS_EVERY_MS = 5000;

interface Work {
  result: LabResult;
  model?: TrainedModel | null;
  whyUnusable?: string | null;
}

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

/** With `json`, the last lines are the scores, one for each method. */
function resultText(result: LabResult, caption: string, json?: boolean): string {
  const { title, finding, tables, scores } = result;
  const notes = [caption, `The paper: "${finding.paper}".`, ...result.notes];
  const lines = json
    ? [{ title, finding: finding.sentence, notes, tables }, ...scores].map(printableJson)
    : [...[title, finding.sentence, '', ...notes].map(printable), ...tables.map(tableText)];
  return lines.join('\n');
}

/**
 * Saves first and prints last, because a closed standard output ends the process.
 * `input` is the data's path; there is none for the synthetic families.
 */
export async function deliver(
  { result, model, whyUnusable }: Work,
  input: string | undefined,
  { json, out, saveModel }: Destinations & { json?: boolean },
): Promise<void> {
  const caption = captionOf(result, input ? basename(resolve(input)) : 'Synthetic families');
  const failures: unknown[] = [];
  const note = (error: unknown): void => void failures.push(error);
  if (model && saveModel) await saveTrainedModel(saveModel, model, whyUnusable).catch(note);
  const spared = [input, saveModel].filter((path) => path !== undefined);
  if (out) await saveFigures(out, result, caption, spared).catch(note);
  console.log(resultText(result, caption, json));
  if (failures.length > 0) throw failures[0];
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
