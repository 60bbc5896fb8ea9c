// `bytelens evaluate verdicts`: measures the whole verdict on a labelled folder of programs or byte images.
import { readdir } from 'node:fs/promises';
import { relative } from 'node:path';
import type { ByteSource } from '../bytes/byte-source.ts';
import { magic, startsWith } from '../bytes/bytes.ts';
import type { Entry } from '../bytes/entry.ts';
import { InputError } from '../common/errors.ts';
import { countOf, formatCount, formatPercent } from '../common/format.ts';
import { printable, printableJson } from '../common/printable.ts';
import { isHidden, labelOf } from '../lab/datasets/layout.ts';
import { openSample, StrayFileError } from '../lab/datasets/sample-file.ts';
import { wilsonInterval } from '../lab/statistics/intervals.ts';
import { isOrdinary } from '../models/family/classes.ts';
import { buildChecks, type Checks } from '../scan/checks.ts';
import type { Level } from '../verdict/policy.ts';
import { unreadable } from './disk.ts';
import { walkEntries } from './entries.ts';
import { localModels } from './local-models.ts';
import { outermostReport } from './outermost-report.ts';
import { loadPacks } from './rules-packs.ts';

interface Result {
  path: string;
  label: string;
  level: Level;
}

const MEASURES: [name: string, levels: Level[]][] = [
  ['malware-like', ['malware-like']],
  ['suspicious or worse', ['malware-like', 'suspicious']],
  ['not assessed', ['not-assessed']],
  ['no signs', ['no-signs']],
];
const NAME_WIDTH = 22;
const PROGRAM_START = magic('MZ');

/** A byte image or a hex dump is decoded, in memory only. Anything else is judged as it is. */
async function decoded(file: ByteSource): Promise<ByteSource> {
  // A program may be larger than the Lab's samples.
  if (startsWith(await file.read(0, PROGRAM_START.length), PROGRAM_START)) return file;
  return openSample(file).catch((error) => {
    if (error instanceof StrayFileError) return file;
    throw error;
  });
}

async function judge(folder: string, entry: Entry, checks: Checks): Promise<Result> {
  const label = labelOf(relative(folder, entry.path));
  const report = await entry.open(async (file) => {
    const source = await decoded(file);
    // Under its image's name, a program would count as disguised.
    const path = source === file ? entry.path : 'program';
    const sample: Entry = { path, size: source.size, open: (use) => use(source) };
    return outermostReport(sample, checks, { family: 'turned-off' });
  });
  if (report.error) throw new InputError(report.error);
  return { path: entry.path, label, level: report.verdict.level };
}

function ratesOf(title: string, results: Result[]): string[] {
  if (results.length === 0) return [];
  const rows = MEASURES.map(([name, levels]) => {
    const count = results.filter(({ level }) => levels.includes(level)).length;
    const { value, low, high } = wilsonInterval(count / results.length, results.length);
    const share = `${formatPercent(value)} (${formatPercent(low)} to ${formatPercent(high)})`;
    return `  ${name.padEnd(NAME_WIDTH)}${share}, ${formatCount(count)} of ${formatCount(results.length)}`;
  });
  const labels = new Set(results.map(({ label }) => label));
  return [`${title}, in ${countOf(labels.size, 'folder')}`, ...rows, ''];
}

function summaryOf(results: Result[], hasWholeFileModel: boolean): string {
  const ordinary = results.filter(({ label }) => isOrdinary(label));
  const malware = results.filter(({ label }) => !isOrdinary(label));
  return [
    ...ratesOf('Recall on malware', malware),
    ...ratesOf('False alarms on ordinary files', ordinary),
    'Files in a folder with a name like benign, clean or ordinary count as ordinary. All other files count as malware.',
    "Brackets give Wilson's 95% interval, which is too narrow if many samples are near copies.",
    ...(hasWholeFileModel ? [] : ['This build does not include the whole-file model.']),
  ].join('\n');
}

/** Prints each result as it comes. */
async function judgeAll(folder: string, checks: Checks, json?: boolean): Promise<Result[]> {
  const results: Result[] = [];
  let skipped = 0;
  for await (const entry of walkEntries([folder])) {
    if (isHidden(relative(folder, entry.path))) continue;
    try {
      const result = await judge(folder, entry, checks);
      console.log(json ? printableJson(result) : printable(`${result.path}: ${result.level}`));
      results.push(result);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      console.error(printable(`Skipped ${entry.path}: ${error.message}`));
      skipped++;
    }
  }
  if (skipped > 0) console.error(`Skipped ${countOf(skipped, 'file')}.`);
  return results;
}

export async function evaluateVerdicts(
  folder: string,
  { json, packs: withPacks }: { json?: boolean; packs?: boolean },
): Promise<void> {
  await readdir(folder).catch(unreadable);
  const models = await localModels();
  const packs = withPacks ? await loadPacks() : undefined;
  const checks = buildChecks({ ...models, ...packs?.checks });
  const results = await judgeAll(folder, checks, json).finally(packs?.end);
  if (results.length === 0) {
    throw new InputError('There are no samples. Put programs or byte images in <folder>/<label>/.');
  }
  if (json) return;
  const hasWholeFileModel = await checks.wholeFileModel().then(Boolean, () => false);
  console.log(`\n${summaryOf(results, hasWholeFileModel)}`);
}
