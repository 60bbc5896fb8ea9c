// Decides which columns a detector may learn from, and which a file can supply.
import { sum } from 'd3-array';
import { countOf } from '../../common/format.ts';
import { canonical, fieldNamed } from '../../models/opinion/fields.ts';
import { countValues, type Column } from './columns.ts';
import { isLabelName } from './labels.ts';

const TIME = /timestamp|datetime|timedate|year|(first|last)seen|created|(?<!run)time$|(?<!up)date$/;
const HASH = /md5|sha(1|2|3|512)|hash|ssdeep|tlsh|digest/;
const NAME = /name|path|^(file|sample|url)$/;
const ROW_NUMBER = /^(|id|index|idx|row|no|#|(file|sample|row)id|unnamed:?\d+)$/;
/** A text column that is distinct in more than this share of the rows is treated as names. */
const MOSTLY_DISTINCT = 0.5;
const MOST_EMPTY = 0.05;
/** The only header fields that real files may all have at 0 or 1. */
const MAY_BE_SMALL = /Version$|^e_/;

export interface ColumnUse {
  name: string;
  kind: 'number' | 'text';
  /** How many of its cells are empty or say n/a. */
  empty: number;
  /** It is left out for its empty cells alone. */
  tooEmpty: boolean;
  /** Why it is left out unless the user keeps it. */
  leftOut: string | null;
  /** It is empty or never changes, so keeping it changes nothing. */
  blank: boolean;
  /** Why the parser cannot give this column for a file. A second opinion cannot use it then. */
  notReproducible: string | null;
}

const hasManyEmpty = ({ values }: Column, empty: number): boolean =>
  empty > Math.max(1, MOST_EMPTY * values.length);

function countsRows({ values }: Column): boolean {
  const first = values.findIndex((value) => !Number.isNaN(value));
  return values.every((value, row) => Number.isNaN(value) || value === values[first] + row - first);
}

function whyLeftOut(column: Column, distinct: number, empty: number): string | null {
  const [name, rows] = [canonical(column.name), column.values.length];
  if (empty === rows) return 'The column is empty.';
  if (isLabelName(column.name)) return 'The column looks like a label.';
  if (TIME.test(name)) return 'A time stamp can reveal the label.';
  if (HASH.test(name)) return 'A hash identifies a file, but does not describe it.';
  if (column.texts && (NAME.test(name) || distinct > MOSTLY_DISTINCT * rows)) {
    return 'A name can reveal the label.';
  }
  if (distinct === 1) return 'The value is the same in every row.';
  if (ROW_NUMBER.test(name) || (!hasManyEmpty(column, empty) && countsRows(column)))
    return 'A row number can reveal the label.';
  return null;
}

function whyNotReproducible(column: Column, values: number[]): string | null {
  const field = fieldNamed(column.name);
  if (!field) return 'The column is not a field of the DOS, COFF or optional header.';
  if (column.texts) return 'The column contains text.';
  if (column.lostDigits) return 'A spreadsheet has shortened the numbers in this column.';
  if (values.some((value) => value < 0 || !Number.isInteger(value))) {
    return 'The values are scaled, so they differ from the values in a file.';
  }
  if (!MAY_BE_SMALL.test(field) && values.includes(1) && values.every((value) => value <= 1)) {
    return "The column contains yes or no, not the field's value.";
  }
  return null;
}

export function useOf(column: Column): ColumnUse {
  const counts = countValues(column);
  const empty = column.values.length - sum(counts.values()) - column.strays.size;
  // Among texts, as in a column of packers, an empty cell is one more category.
  const distinct = counts.size + Number(column.texts !== null && empty > 0);
  const leftOut = whyLeftOut(column, distinct, empty);
  const tooEmpty = !leftOut && hasManyEmpty(column, empty);
  return {
    name: column.name,
    kind: column.texts ? 'text' : 'number',
    empty,
    tooEmpty,
    leftOut: tooEmpty
      ? `The column is empty in ${countOf(empty, 'row')}, which can reveal where those rows came from.`
      : leftOut,
    blank: distinct < 2,
    notReproducible: whyNotReproducible(column, [...counts.keys()]),
  };
}
