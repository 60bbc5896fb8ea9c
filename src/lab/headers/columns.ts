// Turns a table's cells into columns of numbers or of categories.
import { sum } from 'd3-array';
import { InputError } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';
import type { Table } from '../tables/table.ts';
import { hasLostDigits, isMissing, readings, type DecimalMark } from '../tables/numerals.ts';

export interface Column {
  name: string;
  /** One for each row: a number, or a place in `texts`. NaN is an empty or unreadable cell. */
  values: Float64Array;
  /** A text column's values, in lower case and in order. Null for a column of numbers. */
  texts: string[] | null;
  /** By row, the cells that hold text in a column of numbers. */
  strays: Map<number, string>;
  /** Some numbers are shortened, as 5.37E+09 is. */
  lostDigits: boolean;
}

/** With more text than this, a column is not one of numbers with a few slips. */
const MOST_STRAYS = 0.05;

/** A cell's text, with what holds for all cells that share it. */
interface Spelling {
  cell: string;
  count: number;
  firstLine: number;
  point: number;
  comma: number;
}

interface Spelt {
  name: string;
  spellings: Spelling[];
  /** For each row, a place in `spellings`, or -1 for an empty cell. */
  places: Int32Array;
}

const isText = ({ point, comma }: Spelling): boolean => Number.isNaN(point) && Number.isNaN(comma);

/** Reads each distinct cell once: most columns hold only a few. */
function spell(table: Table, column: number, name: string): Spelt {
  const known = new Map<string, number>();
  const spellings: Spelling[] = [];
  const places = new Int32Array(table.rows.length);
  table.rows.forEach(({ cells, line }, row) => {
    const cell = cells[column] ?? '';
    let place = known.get(cell);
    if (place === undefined) {
      const [point, comma] = readings(cell);
      const spelling = { cell, count: 0, firstLine: line, point, comma };
      place = isMissing(cell) ? -1 : spellings.push(spelling) - 1;
      known.set(cell, place);
    }
    if (place >= 0) spellings[place].count++;
    places[row] = place;
  });
  return { name, spellings, places };
}

function holdsNumbers({ spellings, places }: Spelt): boolean {
  const texts = spellings.filter(isText);
  const strays = sum(texts, ({ count }) => count);
  return texts.length <= spellings.length / 2 && strays <= Math.max(1, MOST_STRAYS * places.length);
}

/** The decimal marks that cells such as 0,5 and 1,048,576 prove to be in use. */
function marksShown(spellings: Spelling[]): Set<DecimalMark> {
  const marks = new Set<DecimalMark>();
  for (const { point, comma } of spellings) {
    if (Number.isNaN(point) !== Number.isNaN(comma)) marks.add(Number.isNaN(point) ? ',' : '.');
  }
  return marks;
}

function textColumn({ name, spellings, places }: Spelt): Column {
  const lower = spellings.map(({ cell }) => cell.toLowerCase());
  const texts = [...new Set(lower)].sort();
  const codes = new Map(texts.map((text, code) => [text, code]));
  const values = Float64Array.from(places, (place) => codes.get(lower[place]) ?? NaN);
  return { name, values, texts, strays: new Map(), lostDigits: false };
}

function numberColumn(spelt: Spelt, tableMarks: Set<DecimalMark>, separator: string): Column {
  const { name, spellings, places } = spelt;
  const marks = [marksShown(spellings), tableMarks].find(({ size }) => size > 0) ?? tableMarks;
  const numbers = spellings.map(({ cell, firstLine, point, comma }) => {
    if (Number.isNaN(point)) return comma;
    if (Number.isNaN(comma) || point === comma) return point;
    if (marks.size === 1) return marks.has('.') ? point : comma;
    if (marks.size === 0 && separator === ',' && cell.includes('.')) return point;
    throw new InputError(
      `Line ${firstLine}: ${printable(name)} is "${cell}", which could be ${point} or ${comma}. ` +
        'Save the numbers without thousands separators.',
    );
  });
  const values = new Float64Array(places.length).fill(NaN);
  const strays = new Map<number, string>();
  places.forEach((place, row) => {
    if (place < 0) return;
    values[row] = numbers[place];
    if (Number.isNaN(values[row])) strays.set(row, spellings[place].cell);
  });
  const lostDigits = spellings.some(({ cell }) => hasLostDigits(cell));
  return { name, values, texts: null, strays, lostDigits };
}

/** Every column as numbers or as text. A number that reads two ways follows the rest of the table. */
export function readColumns(table: Table, separator: string): Column[] {
  const spelt = table.columns
    .map((name, i) => spell(table, i, name || `Unnamed ${i + 1}`))
    .filter(({ spellings }, i) => table.columns[i] !== '' || spellings.length > 0);
  const numeric = new Set(spelt.filter(holdsNumbers));
  const marks = marksShown([...numeric].flatMap(({ spellings }) => spellings));
  return spelt.map((column) =>
    numeric.has(column) ? numberColumn(column, marks, separator) : textColumn(column),
  );
}

/** How many rows hold each value, the empty cells aside. */
export function countValues({ values }: Column): Map<number, number> {
  const counts = new Map<number, number>();
  for (const value of values) {
    if (!Number.isNaN(value)) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return counts;
}
