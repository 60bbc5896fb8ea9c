// Reads a cell that must hold an exact whole number, or says what is wrong with it.
import { InputError } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';
import type { Table, TableRow } from './table.ts';

const PLAIN = /^\+?(\d+)(?:[.,]0+)?$/;
const HEX = /^0x[\da-f]+$/i;
const GROUPED = /^([1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]0+)?$/;
const SCIENTIFIC = /^(\d)(?:[.,](\d+))?e\+?(\d+)$/i;
/** 1.000 is one or a thousand, by locale. */
const AMBIGUOUS = /^[1-9]\d{0,2}[.,]000$/;
/** A spreadsheet keeps no more digits than this, and a double hardly does. */
const FULL_PRECISION = 15;
const LONGEST_QUOTE = 40;

/** The number that a cell spells, or what is wrong with it. */
function interpret(cell: string): number | string {
  if (AMBIGUOUS.test(cell)) {
    return 'which could have decimals or a thousands separator. Save the numbers as plain digits';
  }
  const digits = PLAIN.exec(cell)?.[1] ?? GROUPED.exec(cell)?.[1].replace(/\D/g, '');
  if (digits) return Number(digits);
  if (HEX.test(cell)) return Number(cell);
  const [, first, rest = '', exponent] = SCIENTIFIC.exec(cell) ?? [];
  if (first && rest.length < Math.min(Number(exponent), FULL_PRECISION - 1)) {
    return 'which has lost digits. Format the column as a number without decimals and save again';
  }
  const value = Number(`${first}.${rest}e${exponent}`);
  return Number.isInteger(value) ? value : 'which is not a whole number of 0 or more';
}

/** Reads 332, 332.0, 0x14C, 1,048,576 and 3.32E+02 alike, up to `largest`. */
export function wholeNumberAt(
  table: Table,
  row: TableRow,
  column: number,
  largest: number,
): number {
  const cell = row.cells[column];
  const value = interpret(cell);
  if (typeof value === 'number' && value <= largest) return value;
  const place = `Line ${row.line}: ${printable(table.columns[column])}`;
  if (cell === '') throw new InputError(`${place} is empty.`);
  const fault = typeof value === 'string' ? value : 'which is more than that field can hold';
  throw new InputError(`${place} is "${printable(cell.slice(0, LONGEST_QUOTE))}", ${fault}.`);
}
