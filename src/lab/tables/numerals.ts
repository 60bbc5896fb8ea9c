// Reads a cell as a number, in the spellings of several locales.

/** What separates a number's whole part from its decimals. */
export type DecimalMark = '.' | ',';

const MISSING = /^(|-|\?|#?n\/?a|nan|null)$/i;
const DIGITS = /^\d{1,15}(\.0)?$/;
const HEX = /^0x[\da-f]+$/i;
const spelling = (mark: string, thousands: string): RegExp =>
  new RegExp(
    `^[+-]?(?=${mark}?\\d)(\\d*|[1-9]\\d{0,2}([${thousands}'’\\s])\\d{3}(\\2\\d{3})*)(${mark}\\d*)?(e[+-]?\\d+)?$`,
    'i',
  );
const SPELLINGS = { '.': spelling('\\.', ','), ',': spelling(',', '.') };
const SHORTENED = /^-?\d(?:[.,](\d{1,9}))?e\+(\d+)$/i;

/** The number that a cell spells when `mark` is the decimal mark, or NaN. */
export function readNumeral(cell: string, mark: DecimalMark): number {
  if ((mark === '.' && DIGITS.test(cell)) || HEX.test(cell)) return finite(Number(cell));
  if (!SPELLINGS[mark].test(cell)) return NaN;
  const thousands = mark === '.' ? /[,'’\s]/g : /[.'’\s]/g;
  return finite(Number(cell.replace(thousands, '').replace(',', '.')));
}

/** The networks work in single precision. */
function finite(value: number): number {
  return Number.isFinite(Math.fround(value)) ? value : NaN;
}

/** The cell as a number with a decimal point, and with a decimal comma. */
export function readings(cell: string): [number, number] {
  return [readNumeral(cell, '.'), readNumeral(cell, ',')];
}

/** Empty, or a usual way to say so. */
export function isMissing(cell: string): boolean {
  return MISSING.test(cell);
}

export function isNumeral(cell: string): boolean {
  return !readings(cell).every(Number.isNaN);
}

/** As 5.37E+09, which a spreadsheet makes of 5368709120. */
export function hasLostDigits(cell: string): boolean {
  const [whole, decimals = '', exponent] = SHORTENED.exec(cell) ?? [];
  return whole !== undefined && decimals.length < Number(exponent);
}
