// A made-up table of headers, for trying the Lab without data.
import { seededRandom, type Random } from '../../ml/random.ts';
import type { ColumnTable } from './read-table.ts';

const NAME_START = 'synthetic-';
const ROWS = 1000;
/** How often a field follows the other class's habit, so that no one column tells the label. */
const CROSSOVER = 0.2;
/** The share of rows that repeat an earlier one, as in real tables. */
const REPEATS = 0.1;
const FILE_ALIGNMENT = 512;

type Draw = (random: Random) => number;

const oneOf =
  (...values: number[]): Draw =>
  (random) =>
    values[Math.floor(random() * values.length)];
/** Aligned, and spread evenly between two powers of 2. */
const size =
  (least: number, most: number): Draw =>
  (random) =>
    FILE_ALIGNMENT * Math.round(2 ** (least + random() * (most - least)) / FILE_ALIGNMENT);

/** Invented habits, of the benign class and then of the malware class. They describe no real file. */
const HABITS: Record<string, [Draw, Draw]> = {
  Machine: [oneOf(0x14c, 0x8664, 0x8664), oneOf(0x14c)],
  NumberOfSections: [oneOf(5, 6, 7), oneOf(3, 4, 5, 8)],
  Characteristics: [oneOf(0x22, 0x102, 0x2022), oneOf(0x102, 0x10f, 0x818e)],
  MajorLinkerVersion: [oneOf(11, 12, 14), oneOf(2, 6, 9, 11)],
  SizeOfCode: [size(15, 22), size(12, 18)],
  SizeOfInitializedData: [size(12, 18), size(14, 21)],
  MajorOperatingSystemVersion: [oneOf(6, 10), oneOf(4, 5)],
  CheckSum: [size(16, 23), oneOf(0)],
  Subsystem: [oneOf(2, 3), oneOf(2)],
  DllCharacteristics: [oneOf(0x8140, 0x8160, 0x4160), oneOf(0, 0x8000)],
};

/** A made-up table to try the Lab on, as CSV. Every row's name says that it is synthetic. */
export function syntheticHeaderTable(seed = 1): string {
  const random = seededRandom(seed);
  const rows: number[][] = [];
  const invent = (malware: number): number[] => [
    ...Object.values(HABITS).map((draws) =>
      draws[random() < CROSSOVER ? 1 - malware : malware](random),
    ),
    malware,
  ];
  while (rows.length < ROWS) {
    const repeats = rows.length > 0 && random() < REPEATS;
    rows.push(repeats ? rows[Math.floor(random() * rows.length)] : invent(Math.round(random())));
  }
  const lines = rows.map((row, i) => [`${NAME_START}${i + 1}`, ...row]);
  return [['Name', ...Object.keys(HABITS), 'Malware'], ...lines]
    .map((cells) => `${cells.join()}\n`)
    .join('');
}

export function isSynthetic({ columns: [names] }: ColumnTable): boolean {
  return names.texts?.every((name) => name.startsWith(NAME_START)) ?? false;
}
