import { readdir } from 'node:fs/promises';
import { relative } from 'node:path';
import { InputError } from '../common/errors.ts';
import { extractFeatures } from '../features/extract.ts';
import { countOf } from '../common/format.ts';
import { printable, printableJson } from '../common/printable.ts';
import type { FamilyInput } from '../report/report.ts';
import { labelOf } from '../lab/datasets/layout.ts';
import { openSample } from '../lab/datasets/sample-file.ts';
import { isOrdinary } from '../models/family/classes.ts';
import { loadFamilyModel } from '../models/family/family.ts';
import { Runtime } from '../ml/runtime.ts';
import { unreadable, walkFiles, withFileSource } from './disk.ts';
import { shippedModels } from './model-files.ts';

interface Result {
  path: string;
  label: string;
  name: string | null;
  best: string;
}

/** Null, after saying why, for a stray or unreadable file. */
async function readSample(
  folder: string,
  path: string,
): Promise<{ label: string; input: FamilyInput } | null> {
  try {
    const label = labelOf(relative(folder, path));
    const input = await withFileSource(path, async (file) =>
      extractFeatures(await openSample(file)),
    );
    return { label, input };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(printable(`Skipped ${path}: ${error.message}`));
    return null;
  }
}

function resultText({ path, name, best }: Result): string {
  return printable(`${path}: ${name ?? `no name (closest: ${best})`}`);
}

function summaryOf(results: Result[]): string {
  const count = (holds: (result: Result) => boolean): number => results.filter(holds).length;
  return (
    `${countOf(results.length, 'sample')}. The top class is the label for ` +
    `${count(({ best, label }) => best === label || (isOrdinary(best) && isOrdinary(label)))}. Named: ${count(({ name }) => name !== null)}, ` +
    `of which right: ${count(({ name, label }) => name === label)}.`
  );
}

/** Prints the answer for each program or byte image in `folder/<label>/`. */
export async function evaluateFamilies(folder: string, { json }: { json: boolean }): Promise<void> {
  await readdir(folder).catch(unreadable);
  const families = new Runtime(loadFamilyModel, { files: shippedModels });
  const results: Result[] = [];
  let skipped = 0;
  for await (const path of walkFiles([folder])) {
    const sample = await readSample(folder, path);
    if (!sample) {
      skipped++;
      continue;
    }
    const { name, evidence } = await families.predict(sample.input);
    const result = { path, label: sample.label, name, best: evidence!.best };
    console.log(json ? printableJson(result) : resultText(result));
    results.push(result);
  }
  if (skipped > 0) console.error(`Skipped ${countOf(skipped, 'file')}.`);
  if (results.length === 0) {
    throw new InputError('There are no samples. Put programs or byte images in <folder>/<label>/.');
  }
  if (!json) console.log(summaryOf(results));
}
