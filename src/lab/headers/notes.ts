// The notes under a header run: what was read, and what limits the figures.
import { sum } from 'd3-array';
import { countOf, formatCount, formatPercent } from '../../common/format.ts';
import { MAX_SVM_SAMPLES } from '../../ml/tabular/svm.ts';
import { listOf, sentences } from '../wording.ts';
import { skippedNote, type DataSet } from './data-set.ts';
import { TEST_SHARE } from './presets.ts';
import type { ColumnTable } from './read-table.ts';
import { PRESETS, SPLITS, type HeaderSettings } from './settings.ts';

const LISTED_NAMES = 12;

function listed(lead: string, columns: { name: string }[]): string | false {
  const names = columns.map(({ name }) => name);
  return names.length > 0 && `${lead}: ${listOf(names, LISTED_NAMES)}.`;
}

/** What was read, and each way in which that differs from the file. */
export function dataNotes(table: ColumnTable, data: DataSet): string[] {
  const { rows, columns, distinct, unreadable } = data;
  const malware = sum(rows, ({ label }) => label);
  const used = new Set(columns.map(({ name }) => name));
  const unused = table.columns.filter(({ name }) => !used.has(name));
  const shortened = table.columns.filter(({ name, lostDigits }) => lostDigits && used.has(name));
  const doubtful = columns.filter(({ leftOut }) => leftOut);
  const texts = columns.filter(({ kind }) => kind === 'text');
  return sentences(
    `${countOf(rows.length, 'row')}, ${formatCount(distinct)} of them distinct: ` +
      `${formatCount(malware)} malware (${data.malwareMeans}) and ` +
      `${formatCount(rows.length - malware)} benign. ${countOf(columns.length, 'column')} in use.`,
    listed('Columns that are not used', unused),
    listed('Left out because many cells are empty', data.tooEmpty),
    listed('Kept, although they may reveal the label', doubtful),
    listed('Read as text', texts),
    listed('Shortened by a spreadsheet, like 5.37E+09', shortened),
    skippedNote(unreadable),
  );
}

/** `copied` is the share of the test rows that have a copy in training. */
export function runNotes(
  { distinct }: DataSet,
  settings: HeaderSettings,
  copied: number,
): string[] {
  const { repeats, split, preset, methods } = settings;
  const capped = methods.includes('svm') && distinct > MAX_SVM_SAMPLES;
  return sentences(
    `${PRESETS[preset]}.`,
    `${SPLITS[split]}. ${formatPercent(TEST_SHARE)} is held out for the test.`,
    copied > 0 &&
      `${formatPercent(copied)} of the test rows have a copy in training, which makes the results look too good.`,
    capped && `The SVM learns from ${formatCount(MAX_SVM_SAMPLES)} distinct rows at most.`,
    repeats > 1 &&
      'Class tables and confusion matrices combine all repeats. The curves show the first repeat.',
    'These results apply to files like those in this table. Results on other files may be very different.',
  );
}
