// Splits delimited text into a header and rows, as programs and spreadsheets save it.
import Papa from 'papaparse';
import { InputError } from '../../common/errors.ts';
import { countOf, formatCount } from '../../common/format.ts';
import { canonical } from '../../models/opinion/fields.ts';
import { isMissing, isNumeral } from './numerals.ts';

export interface TableRow {
  /** Where the row starts in the text, counted from 1. */
  line: number;
  cells: string[];
}

export interface Table {
  columns: string[];
  rows: TableRow[];
}

export const SEPARATORS = [',', ';', '\t', '|'];
const TOTAL = /^((grand )?totals?|sum):?$/i;
/** Fills an empty row, a rule under the header, or a row of units where there are none. */
const FILLER = /^[-–—=:]*$/;
const LINE_BREAK = /\r\n?/g;

/** Splitting a longer line into cells would take many times its size in memory. */
const LONGEST_LINE = 1_000_000;
/** How many rows it takes to tell which columns hold numbers. */
const TELLING_ROWS = 20;

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

function checkLineLengths(text: string): void {
  for (let start = 0, line = 1; start < text.length; line++) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    if (end - start > LONGEST_LINE) {
      throw new InputError(
        `Line ${line} has more than ${formatCount(LONGEST_LINE)} characters, which is too long for a table row.`,
      );
    }
    start = end;
  }
}

/** Reports the most obvious causes of a missing header. */
export function checkIsText(text: string): void {
  if (text.trim() === '') throw new InputError('The table is empty.');
  if (text.includes('\0')) {
    throw new InputError(
      'This is not UTF-8 text, nor UTF-16 with a byte-order mark. If it is a table, save it as "CSV UTF-8".',
    );
  }
}

function locateHeader(
  text: string,
  expected: readonly string[],
): { at: number; separator: string } {
  const names = new Set(expected.map(canonical));
  const enough = Math.min(2, names.size);
  for (const { 0: line, index } of text.matchAll(/^.+$/gm)) {
    const separator = SEPARATORS.find((candidate) => {
      const cells = line.split(candidate);
      return (
        cells.length > 1 && cells.filter((cell) => names.has(canonical(cell))).length >= enough
      );
    });
    if (separator) return { at: index, separator };
  }
  checkIsText(text);
  throw new InputError(
    `No line names columns such as ${expected.slice(0, 3).join(', ')}, ` +
      'separated by commas, semicolons, tabs or bars.',
  );
}

/** A row of units or types has words where the rows below it have numbers. */
function describesColumns([first, ...below]: TableRow[]): boolean {
  const overNumbers = (first?.cells ?? []).filter(
    (_, i) => below.filter(({ cells }) => isNumeral(cells[i] ?? '')).length > below.length / 2,
  );
  // A spreadsheet's errors, such as #VALUE!, are faults in a row of data.
  const words = overNumbers.filter(
    (cell) => !isNumeral(cell) && !isMissing(cell) && !/^#\w/.test(cell),
  );
  return words.length > overNumbers.filter(isNumeral).length;
}

/**
 * Reads delimited text from the first line that names some of the `expected` columns, so titles
 * above it do no harm. Empty rows, repeats of the header and a row of units are left out.
 */
export function parseTable(source: string, expected: readonly string[]): Table {
  const whole = source.replace(LINE_BREAK, '\n');
  checkLineLengths(whole);
  const { at, separator } = locateHeader(whole, expected);
  const text = whole.slice(at);
  const rows: TableRow[] = [];
  let line = countLines(whole.slice(0, at)) + 1;
  let cursor = 0;
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    // The fast mode would first split the whole text into lines.
    fastMode: false,
    step({ data, errors, meta }) {
      if (errors.length > 0) throw new InputError(`Line ${line}: ${errors[0].message}.`);
      const cells = data.map((cell) => cell.trim());
      if (!cells.every((cell) => FILLER.test(cell))) rows.push({ line, cells });
      line += countLines(text.slice(cursor, meta.cursor));
      cursor = meta.cursor;
    },
  });
  const columns = rows[0].cells;
  const body = rows.filter(({ cells }) => cells.some((cell, i) => cell !== (columns[i] ?? '')));
  if (describesColumns(body.slice(0, TELLING_ROWS))) body.shift();
  body.forEach((row) => checkWidth(row, columns));
  const last = body.at(-1);
  if (last?.cells.some((cell) => TOTAL.test(cell))) {
    throw new InputError(`Line ${last.line} is a row of totals. Remove it.`);
  }
  return { columns, rows: body };
}

/** A cell too many or too few would put every later value under the wrong name. */
function checkWidth({ line, cells }: TableRow, columns: string[]): void {
  const named = columns.findLastIndex((name) => name !== '') + 1;
  if (cells.length < named || cells.slice(columns.length).some((cell) => cell !== '')) {
    throw new InputError(
      `Line ${line} has ${countOf(cells.length, 'cell')} and the header has ${named}. ` +
        'Every row needs one cell for each column.',
    );
  }
}

/** The column's position, or undefined when the table lacks it. */
function findColumn(table: Table, name: string): number | undefined {
  const wanted = canonical(name);
  const found = table.columns.flatMap((column, i) => (canonical(column) === wanted ? [i] : []));
  if (found.length > 1)
    throw new InputError(`The table has ${found.length} columns named ${name}.`);
  return found[0];
}

export function requireColumns(table: Table, names: readonly string[]): number[] {
  const missing = names.filter((name) => findColumn(table, name) === undefined);
  if (missing.length > 0) throw new InputError(`The table has no column ${missing.join(', ')}.`);
  return names.map((name) => findColumn(table, name) as number);
}
