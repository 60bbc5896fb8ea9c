import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { InputError } from '../../common/errors.ts';
import { buildZip } from '../../testing/build-zip.ts';
import { dataSetOf } from './data-set.ts';
import { dataNotes } from './notes.ts';
import { readColumnTable } from './read-table.ts';
import { planRun, summarizeTable } from './summary.ts';

const rows = Array.from({ length: 40 }, (_, i) => [
  `${i}.exe`,
  4096 * (i % 30),
  (i % 30) / 8,
  i % 2 ? 'UPX' : 'none',
  i % 2,
]);
const grid = [['Name', 'SizeOfCode', 'Entropy', 'Packer', 'legitimate'], ...rows];
const joined = (lines, separator = ',', end = '\n') =>
  lines.map((cells) => cells.join(separator)).join(end);
const clean = joined(grid);
const withCell = (row, column, cell) => grid.with(row, grid[row].with(column, cell));
const withColumn = (name, cellOf) =>
  joined(grid.map((cells, i) => [...cells, i ? cellOf(i) : name]));
const zipped = (files) =>
  buildZip(Object.fromEntries(files.map((name) => [name, Buffer.from(clean)])));
const open = (content) => readColumnTable(memorySource(Buffer.from(content)));

async function using(content, use, settings = {}) {
  const table = await open(content);
  return use(table, { ...summarizeTable(table).defaults, ...settings });
}

describe('a table as people save it reads like the clean one', async () => {
  const expected = rows.map(([, size, entropy, , legitimate]) => ({
    values: Float64Array.of(size, entropy, 1 + legitimate),
    label: 1 - legitimate,
  }));
  const german = joined(
    grid.map((cells) => cells.map((cell) => cell.toLocaleString('de'))),
    ';',
  );
  test.each([
    ['clean', clean],
    ['gzip', gzipSync(clean)],
    ['zip', await zipped(['data/t.CSV', 'README.txt', '__MACOSX/data/._t.CSV'])],
    ['UTF-16', Buffer.from(`\ufeff${joined(grid, '\t', '\r\n')}`, 'utf16le')],
    ['big-endian UTF-16, gzipped', gzipSync(Buffer.from(`\ufeff${clean}`, 'utf16le').swap16())],
    ['a row of units', joined(grid.toSpliced(1, 0, ['', 'bytes', '[bits]', '', '0/1']))],
    ['a short row of units', joined(grid.toSpliced(1, 0, ['', '(B)']))],
    ['bars and CRLF', joined(grid, '|', '\r\n')],
    ['decimal commas and thousands points', german],
    [
      'quoted thousands',
      joined(grid.map((cells) => cells.map((cell) => `"${cell.toLocaleString('en')}"`))),
    ],
    ['a byte order mark and upper case', `\ufeff${clean.toUpperCase()}`],
    ['titles', `sep=;\nHeaders, by source;;;;\nExported;2026\n\n${german}`],
    [
      'empty rows and columns',
      joined(
        grid.map((cells) => ['', ...cells, '']),
        ',',
        '\n,,,,,,\n\n',
      ),
    ],
    ['a row index', joined(grid.map((cells, i) => [i ? i - 1 : '', ...cells]))],
    ['a NUL in a name', clean.replace('.exe', '\0')],
    ['labels as words', clean.replace(/1$/gm, 'Benign').replace(/0$/gm, 'malware ')],
    ['labels as TRUE and FALSE', clean.replace(/1$/gm, 'TRUE').replace(/0$/gm, 'False')],
    ['labels with decimals', clean.replace(/(\d)$/gm, '$1.0')],
  ])('%s', async (_, content) => expect((await using(content, dataSetOf)).rows).toEqual(expected));
});

test('the summary suggests the label, and survives a trip to the page', async () => {
  const summary = summarizeTable(await open(clean));
  expect(structuredClone(summary)).toEqual(summary);
  expect(summary.labels.map(({ column, malware }) => [column, malware])).toEqual([
    ['legitimate', '0'],
    ['Packer', null],
  ]);
});

test.each([
  ['source_year', (i) => 2000 + (i % 5), /time stamp/],
  ['TIMEDATESTAMP', (i) => i * i, /time stamp/],
  ['sha256', (i) => `ab${i}`, /hash/],
  ['Origin', (i) => `share/${i}`, /name/],
  ['family', (i) => ['a', 'b', 'c'][i % 3], /label/],
  ['e_res', () => '', /empty/],
  ['Magic', () => 267, /same in every row/],
  ['CheckSum', (i) => (i % 2 ? '' : i), /empty in 20 rows/],
])('%s is left out', async (name, cellOf, why) => {
  const table = await open(withColumn(name, cellOf));
  const { columns, defaults } = summarizeTable(table);
  expect(columns.at(-1).leftOut).toMatch(why);
  expect(planRun(table, defaults).columns).toEqual(['SizeOfCode', 'Entropy', 'Packer']);
});

test.each([
  ['ImageBase', (i) => i % 2, /yes or no/],
  ['ImageBase', (i) => (i % 2 ? '5.37E+09' : 4194304), /shortened/],
  ['CheckSum', (i) => i / 64, /scaled/],
  ['FileSize', (i) => i * i, /not a field/],
])('a second opinion cannot use such a %s', async (name, cellOf, why) => {
  const text = withColumn(name, cellOf);
  expect((await using(text, planRun, { drop: ['entropy', 'packer'] })).noOpinion).toMatch(why);
  expect(await using(text, planRun, { reproducibleOnly: true })).toMatchObject({
    columns: ['SizeOfCode'],
    noOpinion: null,
  });
});

test('the plan counts duplicates and unreadable rows', async () => {
  const text = joined(withCell(11, 1, '#VALUE!').with(12, grid[12].with(4, '')));
  expect(await using(text, planRun)).toMatchObject({
    malwareRows: 19,
    benignRows: 19,
    duplicates: 10,
    unreadable: {
      count: 2,
      first: [
        { line: 12, reason: 'SizeOfCode is "#VALUE!", which is not a number.' },
        { line: 13, reason: 'The row has no label.' },
      ],
    },
  });
  expect((await using(text, planRun, { keep: ['name'] })).duplicates).toBe(0);
});

test.each(['', 'n/a'])('a row with %j for a number is skipped by name', async (cell) => {
  const table = await open(joined(withCell(1, 1, cell)));
  const data = dataSetOf(table, summarizeTable(table).defaults);
  expect(data.rows).toEqual((await using(clean, dataSetOf)).rows.slice(1));
  expect(dataNotes(table, data)).toContain('1 row skipped. Line 2: SizeOfCode is empty.');
});

test.each([
  ['Magic', (i) => (i === 1 ? '' : 267)],
  ['Position', (i) => (i === 1 ? '' : i)],
])('an empty cell does not bring %s into use', async (name, cellOf) => {
  expect((await using(withColumn(name, cellOf), dataSetOf)).rows).toEqual(
    (await using(clean, dataSetOf)).rows,
  );
});

test('a column that is left out for its empty cells is named', async () => {
  const table = await open(withColumn('CheckSum', (i) => (i < 5 ? '' : i * i)));
  expect(dataNotes(table, dataSetOf(table, summarizeTable(table).defaults))).toContain(
    'Left out because many cells are empty: CheckSum.',
  );
});

test("an empty BaseOfData is a 64-bit file's 0", async () => {
  const text = withColumn('BaseOfData', (i) => (i === 1 ? '' : i * i));
  expect((await using(text, dataSetOf)).rows[0].values.at(-1)).toBe(0);
});

test.each(
  [
    ['', {}, /empty/],
    [joined(rows), {}, /No line names the columns/],
    [Buffer.from('7z\xbc\xaf\x27\x1c\0\x04', 'latin1'), {}, /a .7z archive. Extract it/],
    [await zipped(['a.csv', 'b.csv']), {}, /several tables: a.csv, b.csv/],
    [await zipped(['a.exe']), {}, /contains no .csv/],
    [joined([grid[0]]), {}, /no rows/],
    [Buffer.from(clean, 'utf16le'), {}, /not UTF-8/],
    [gzipSync(clean).subarray(0, 60), {}, /cut off/],
    [
      joined(
        withCell(2, 1, '4,096').map((cells) => cells.toSpliced(2, 1)),
        ';',
      ),
      {},
      /^Line 3: .* could be 4096 or 4.096/,
    ],
    [clean.replace('Entropy', 'size_of_code'), {}, /two columns named/],
    [clean.replace(/1$/gm, '0'), {}, /only one class/],
    [joined(withCell(1, 4, 2)), {}, /has 3 values/],
    [joined(grid.slice(0, 12)), {}, /5 distinct benign rows/],
    [
      clean,
      { label: 'Packer', malware: undefined },
      /Choose which value of Packer means malware: none or upx/,
    ],
    [clean, { malware: '7' }, /Choose which value/],
    [clean, { label: 'class' }, /no column class/],
    [clean, { keep: ['legitimate'] }, /label cannot also be an input/],
    [clean, { repeats: 0 }, /repeats must be/],
    [`a,b\n${'1,0\n'.repeat(500_001)}`, {}, /more than 500,000 rows/],
    [`${clean}${','.repeat(10_000_000)}`, {}, /more than 10,000,000 cells/],
    [Array.from({ length: 501 }, (_, i) => `c${i}`).join(), {}, /more than 500 columns/],
  ].map(([content, settings, message]) => ({ content, settings, message })),
)('bad input gets the message $message', async ({ content, settings, message }) => {
  const error = await using(content, planRun, settings).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});
