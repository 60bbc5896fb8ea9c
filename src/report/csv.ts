// Writes CSV that no spreadsheet takes for formulas.
import Papa from 'papaparse';
import { printable } from '../common/printable.ts';

/** Spreadsheets skip spaces before a formula, and read full-width signs as plain ones. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;
/** Where the list separator is a semicolon, text after one can start a cell of its own. */
const FORMULA_AFTER_SEMICOLON = /;(?=[\s"]*[=+\-@＝＋－＠])/g;

export type Cell = string | number | null | undefined;

function inert(cell: Cell): Cell {
  return typeof cell === 'string' ? printable(cell).replace(FORMULA_AFTER_SEMICOLON, ";'") : cell;
}

/** CSV lines whose text stays text in a spreadsheet and in a terminal. */
export function toCsv(rows: Cell[][]): string {
  return `${Papa.unparse(
    rows.map((row) => row.map(inert)),
    { escapeFormulae: FORMULA },
  )}\r\n`;
}
