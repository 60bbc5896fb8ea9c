// Finds the header row and the separator of a table whose columns are unknown.
import { greatest } from 'd3-array';
import Papa from 'papaparse';
import { mode } from 'simple-statistics';
import { InputError } from '../../common/errors.ts';
import { checkIsText, SEPARATORS } from '../tables/table.ts';
import { isNumeral } from '../tables/numerals.ts';

const OPENING = { characters: 2 ** 19, rows: 200 };

export interface Header {
  names: string[];
  separator: string;
}

const filled = (cells: string[]): string[] => cells.filter((cell) => cell !== '');
const widthOf = (cells: string[]): number => cells.findLastIndex((cell) => cell !== '') + 1;

/** The first row that is as wide as most. Titles above it are narrower, or mostly empty. */
function firstFullRow(opening: string, separator: string): string[] {
  const rows = Papa.parse<string[]>(opening, { delimiter: separator, preview: OPENING.rows })
    .data.map((cells) => cells.map((cell) => cell.trim()))
    .filter((cells) => widthOf(cells) > 1);
  if (rows.length === 0) return [];
  // Of widths that are equally common, `mode` gives the smallest; a title must not win that way.
  const width = -mode(rows.map((cells) => -widthOf(cells)));
  const full = (cells: string[]): boolean => filled(cells).length > Math.max(1, width / 2);
  return filled(rows.find((cells) => cells.length >= width - 1 && full(cells)) ?? []);
}

/** The column names of a table whose names are not known beforehand. */
export function findHeader(text: string): Header {
  const opening = text.slice(0, OPENING.characters);
  const candidates = SEPARATORS.map((separator) => ({
    separator,
    names: firstFullRow(opening, separator),
  })).filter(({ names }) => names.filter(isNumeral).length < names.length / 2);
  const header = greatest(candidates, ({ names }) => names.length);
  // Section names may hold NULs; a header with them is UTF-16.
  checkIsText(header?.names.join() ?? text);
  if (header) return header;
  throw new InputError(
    'No line names the columns. The table needs a header, ' +
      'with commas, semicolons, tabs or bars between the names.',
  );
}
