// `bytelens evaluate families`: runs the shipped family model over labelled samples.
import { join } from 'node:path';
import type { FamilyInput } from '../checks/models/answers.ts';
import { InputError } from '../common/errors.ts';
import { extractFeatures } from '../features/extract.ts';
import { countOf } from '../common/format.ts';
import { printable, printableJson } from '../common/printable.ts';
import { LAYOUT_HINT, UNLABELLED } from '../lab/datasets/layout.ts';
import { listSamples, type Listed } from '../lab/datasets/listing.ts';
import { openSample } from '../lab/datasets/sample-file.ts';
import { isOrdinary } from '../models/family/classes.ts';
import { loadFamilyModel } from '../models/family/family.ts';
import { Runtime } from '../ml/runtime.ts';
import { entriesAt } from './entries.ts';
import { shippedModels } from './model-files.ts';

interface Result {
  path: string;
  label: string;
  name: string | null;
  best: string;
}

function skip(path: string, cause: string): null {
  console.error(printable(`Skipped ${path}: ${cause}`));
  return null;
}

/** Null, after saying why, for a file that has no label or cannot be read. */
async function readSample({ entry, label }: Listed, path: string): Promise<FamilyInput | null> {
  if (label === null) return skip(path, UNLABELLED);
  try {
    return await entry.open(async (file) => extractFeatures(await openSample(file)));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return skip(path, error.message);
  }
}

function resultText({ path, name, best }: Result): string {
  return printable(`${path}: ${name ?? `no name (closest: ${best})`}`);
}

function summaryOf(results: Result[]): string {
  const count = (holds: (result: Result) => boolean): number => results.filter(holds).length;
  const isLabel = (answer: string, label: string): boolean =>
    answer.toLowerCase() === label.toLowerCase() || (isOrdinary(answer) && isOrdinary(label));
  return (
    `${countOf(results.length, 'sample')}. The closest class is correct for ` +
    `${count(({ best, label }) => isLabel(best, label))}. Names given: ${count(({ name }) => name !== null)}. ` +
    `Correct names: ${count(({ name, label }) => name !== null && isLabel(name, label))}.`
  );
}

/** Prints the answer for each sample of a folder or zip, in any layout that the Lab takes. */
export async function evaluateFamilies(folder: string, { json }: { json: boolean }): Promise<void> {
  const entries = await entriesAt(folder);
  const samples = await listSamples(entries);
  const listed = new Set(samples.map(({ entry }) => entry));
  for (const { path } of entries.filter((entry) => !listed.has(entry))) {
    skip(join(folder, path), 'The file is hidden, or is not a sample.');
  }
  const families = new Runtime(loadFamilyModel, { files: shippedModels });
  const results: Result[] = [];
  for (const sample of samples) {
    const path = join(folder, sample.entry.path);
    const input = await readSample(sample, path);
    if (!input) continue;
    const { name, evidence } = await families.predict(input);
    const result = { path, label: sample.label!, name, best: evidence!.best };
    console.log(json ? printableJson(result) : resultText(result));
    results.push(result);
  }
  const skipped = entries.length - results.length;
  if (skipped > 0) console.error(`Skipped ${countOf(skipped, 'file')}.`);
  if (results.length === 0) throw new InputError(`There are no samples. ${LAYOUT_HINT}`);
  if (!json) console.log(summaryOf(results));
}
