// Makes labelled rows of numbers from a table and the user's choice of columns.
import { InputError } from '../../common/errors.ts';
import { countOf } from '../../common/format.ts';
import { printable } from '../../common/printable.ts';
import { fieldNamed } from '../../models/opinion/fields.ts';
import { useOf, type ColumnUse } from './column-use.ts';
import type { Column } from './columns.ts';
import { malwareValue } from './labels.ts';
import { columnNamed, type ColumnTable } from './read-table.ts';
import type { ColumnSettings } from './settings.ts';

export const CLASSES = ['benign', 'malware'];
/** Below this, a fifth of a class is too little to test on. */
const FEWEST_OF_A_CLASS = 10;
const LONGEST_QUOTE = 40;
const LISTED_FAULTS = 3;

export interface LabelledHeader {
  /** Rows that agree in every column in use share this array. */
  values: Float64Array;
  /** 1 for malware. */
  label: number;
}

export interface UnreadableRow {
  line: number;
  reason: string;
}

export interface DataSet {
  columns: ColumnUse[];
  rows: LabelledHeader[];
  /** How many different `values` the rows have. */
  distinct: number;
  unreadable: UnreadableRow[];
  /** Columns that would be in use but for their many empty cells. */
  tooEmpty: ColumnUse[];
  /** As "Malware = 1". */
  malwareMeans: string;
}

function chooseColumns(
  table: ColumnTable,
  label: Column,
  settings: ColumnSettings,
): Map<Column, ColumnUse> {
  const [kept, dropped] = [settings.keep, settings.drop].map((names) =>
    names.map((name) => columnNamed(table, name)),
  );
  if (kept.includes(label)) throw new InputError('The label cannot also be an input.');
  const chosen = table.columns
    .filter((column) => column !== label && !dropped.includes(column))
    .map((column) => [column, useOf(column)] as const)
    .filter(([column, use]) => !use.blank && (!use.leftOut || kept.includes(column)))
    .filter(([, use]) => !(settings.reproducibleOnly && use.notReproducible));
  if (chosen.length > 0) return new Map(chosen);
  const which = settings.reproducibleOnly ? ' that Bytelens can read from a file' : '';
  throw new InputError(`No column${which} is left to learn from.`);
}

/** A 64-bit file has no BaseOfData. Tables write 0 or nothing for it, and the parser gives 0. */
const mayBeEmpty = ({ name, texts }: Column): boolean =>
  texts !== null || fieldNamed(name) === 'BaseOfData';

/** No number can stand in for a missing one, so such a row is not used. */
function faultOf(row: number, label: Column, inputs: Column[]): string | null {
  const stray = [label, ...inputs].find(({ strays }) => strays.has(row));
  if (stray) {
    const cell = stray.strays.get(row)?.slice(0, LONGEST_QUOTE);
    return printable(`${stray.name} is "${cell}", which is not a number.`);
  }
  if (Number.isNaN(label.values[row])) return 'The row has no label.';
  const empty = inputs.find((column) => Number.isNaN(column.values[row]) && !mayBeEmpty(column));
  return empty ? printable(`${empty.name} is empty.`) : null;
}

/** Names the skipped rows, if there are any. */
export function skippedNote(unreadable: UnreadableRow[]): string | false {
  const listed = unreadable
    .slice(0, LISTED_FAULTS)
    .map(({ line, reason }) => `Line ${line}: ${reason}`);
  return (
    unreadable.length > 0 && `${countOf(unreadable.length, 'row')} skipped. ${listed.join(' ')}`
  );
}

function checkClasses(rows: LabelledHeader[], unreadable: UnreadableRow[]): void {
  CLASSES.forEach((name, label) => {
    const { size } = new Set(rows.filter((row) => row.label === label).map(({ values }) => values));
    if (size >= FEWEST_OF_A_CLASS) return;
    throw new InputError(
      `The table has ${countOf(size, `distinct ${name} row`)} that can be read. ` +
        `Training and testing need at least ${FEWEST_OF_A_CLASS} of each class. ${skippedNote(unreadable) || ''}`.trimEnd(),
    );
  });
}

/** The rows and columns that the settings choose. */
export function dataSetOf(table: ColumnTable, settings: ColumnSettings): DataSet {
  const label = columnNamed(table, settings.label);
  const malware = malwareValue(label, settings.malware);
  const chosen = chooseColumns(table, label, settings);
  const inputs = [...chosen.keys()];
  const withGaps = inputs.filter(({ values }) => values.some(Number.isNaN));
  const known = new Map<string, Float64Array>();
  const [rows, unreadable]: [LabelledHeader[], UnreadableRow[]] = [[], []];
  table.lines.forEach((line, row) => {
    const reason = faultOf(row, label, withGaps);
    if (reason) return void unreadable.push({ line, reason });
    // A text's code starts at 1, which leaves 0 to the empty cell.
    const cells = inputs.map(({ values, texts }) => values[row] + (texts ? 1 : 0) || 0);
    const key = cells.join();
    const values = known.get(key) ?? Float64Array.from(cells);
    known.set(key, values);
    rows.push({ values, label: Number(label.values[row] === malware.value) });
  });
  checkClasses(rows, unreadable);
  return {
    columns: [...chosen.values()],
    rows,
    distinct: known.size,
    unreadable,
    tooEmpty: table.columns
      .filter((column) => column !== label && !chosen.has(column))
      .map(useOf)
      .filter((use) => use.tooEmpty),
    malwareMeans: `${label.name} = ${malware.text}`,
  };
}
