import { describe, expect, test } from 'vitest';
import { InputError } from '../../common/errors.ts';
import { HEADER_FIELDS } from '../../formats/pe/header-vector.ts';
import { parseHeaderTable } from './header-table.ts';

const headers = [0, 100].map((start) =>
  Object.fromEntries(HEADER_FIELDS.map((field, i) => [field, start + i])),
);
const grid = [
  ['Name', ...HEADER_FIELDS],
  ...headers.map((row) => ['a.exe', ...Object.values(row)]),
];
const joined = (rows, separator = ',', end = '\n') =>
  rows.map((cells) => cells.join(separator)).join(end);
const clean = joined(grid);
const withImageBase = (cell) =>
  joined(grid.with(2, grid[2].with(grid[0].indexOf('ImageBase'), cell)), ';');

describe('a table as people save it reads like the clean one', () => {
  test.each([
    ['clean', clean],
    ['semicolons and CRLF', joined(grid, ';', '\r\n')],
    ['tabs and CR', joined(grid, '\t', '\r')],
    ['bars', joined(grid, '|')],
    ['spaces after commas', joined(grid, ', ')],
    ['upper case', clean.toUpperCase()],
    ['snake case', clean.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase()],
    ['titles', `sep=,\n"Machine; export", 2026\n\n${clean}`],
    ['empty rows', `${joined(grid, ',', '\n,,,\n\n')}\n\n`],
    ['quotes', joined(grid.map((cells) => cells.map((cell) => `"${cell}"`)))],
    ['columns in another order', joined(grid.map((cells) => cells.toReversed()))],
    [
      'a row of units',
      joined(
        grid.toSpliced(
          1,
          0,
          grid[0].map(() => 'bytes'),
        ),
      ),
    ],
    [
      'a row of dashes',
      joined(
        grid.toSpliced(
          1,
          0,
          grid[0].map(() => '-'),
        ),
      ),
    ],
    ['two tables joined', joined([grid[0], grid[1], grid[0], grid[2]])],
    ['a name with a comma and a line break', clean.replace('a.exe', '"a,\nb.exe"')],
  ])('%s', (_, text) => expect(parseHeaderTable(text)).toEqual(headers));
});

test.each([
  ['332.0', 332],
  ['332,00', 332],
  ['0x140000000', 5368709120],
  ['4,194,304', 4194304],
  ['4.194.304,00', 4194304],
  ['4 194 304', 4194304],
  ['5.368709120E+09', 5368709120],
  ['1.8446735277616529e+19', 0xfffff80000000000],
])('%s is %d', (cell, value) => {
  expect(parseHeaderTable(withImageBase(cell))[1].ImageBase).toBe(value);
});

test.each([
  [withImageBase('5.36871E+09'), /^Line 3: ImageBase is "5.36871E\+09", which has lost digits/],
  [`Title\n\n${withImageBase('')}`, /^Line 5: ImageBase is empty/],
  [withImageBase('n/a').replace('a.exe', '"a\nb"'), /^Line 4: .* not a whole number/],
  [withImageBase('-1'), /not a whole number/],
  [withImageBase('1.5'), /not a whole number/],
  [withImageBase('4.000'), /decimals or a thousands separator/],
  [withImageBase('9'.repeat(30)), /more than that field can hold/],
  [withImageBase('\u001b[2J'), /"\\u001b\[2J"/],
  [clean.replace('a.exe', 'a,b.exe'), /^Line 2 has 34 cells and the header has 33/],
  [clean.slice(0, -8), /^Line 3 has 31 cells/],
  [clean.replace('a.exe', '"a.exe'), /^Line 2: Quoted field unterminated/],
  [clean.replace('CheckSum', 'Sum'), /no column CheckSum/],
  [clean.replace('Name', 'machine'), /2 columns named Machine/],
  [joined([...grid, grid[1].with(0, 'Total')]), /^Line 4 is a row of totals/],
  [joined([grid[0]]), /no rows/],
  [joined(grid.slice(1)), /No line names columns such as Machine/],
  [[...clean].join('\0'), /not UTF-8/],
  [`${clean}\n${','.repeat(2_000_000)}`, /^Line 4 has more than 1,000,000 characters/],
  [
    joined(
      grid.with(
        1,
        grid[1].map(() => '#REF!'),
      ),
    ),
    /^Line 2: Machine is "#REF!"/,
  ],
  ['\n', /empty/],
])('a faulty table gets a message with its cause (%#)', (text, message) => {
  expect(() => parseHeaderTable(text)).toThrow(InputError);
  expect(() => parseHeaderTable(text)).toThrow(message);
});
