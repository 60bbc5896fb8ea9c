import { describe, expect, it } from 'vitest';
import { toolsWithRules } from '../../training/capa/testing.ts';
import { memorySource } from '../bytes/byte-source.ts';
import { buildPe } from '../samples/writer/build-pe.ts';
import { COMPILED, compiledFixture } from '../testing/compiled.ts';
import { upxFixture } from '../testing/packages.ts';
import { headerChecks, scanBytes } from '../testing/scan-bytes.ts';
import { CodeReader } from './reader.ts';
import { shortenListing } from './shorten-listing.ts';

const tools = toolsWithRules();

async function read(bytes, given = tools) {
  const reader = new CodeReader(given);
  return { reader, result: await reader.read(memorySource(bytes)) };
}

const markedIn = ({ lines }) =>
  lines.filter(({ isMarked }) => isMarked).map(({ text, note }) => note ?? text);

/** capa does not follow GCC's 64-bit jump table, and does not read a .NET program's sections. */
const BEYOND_CAPA = {
  'x86.exe': [],
  'x64.exe': ['count calls', 'sleep in a case', 'use a table', 'use a wide text'],
  'managed.exe': ['be a sample'],
};

describe.each(COMPILED)('%s', (name) => {
  it('matches the rules that capa matches, at the same addresses', async () => {
    const { result } = await read(compiledFixture(name));
    const found = result.capabilities.map(({ rule, addresses }) => [rule, addresses]);
    const capas = JSON.parse(Buffer.from(compiledFixture(`${name}.json`)));
    expect(Object.fromEntries(found)).toMatchObject(capas);
    expect(found.map(([rule]) => rule).sort()).toEqual(
      [...Object.keys(capas), ...BEYOND_CAPA[name]].sort(),
    );
  });

  it('marks the line that matches, and finds the function that uses a string', async () => {
    const { reader, result } = await read(compiledFixture(name));
    const { functions, attack, rule } = result.capabilities.find((one) =>
      one.rule.includes('thunk'),
    );
    expect(attack).toEqual([{ id: 'T1070.004', name: 'File Deletion' }]);
    expect(markedIn(reader.list(functions[0].address, { rule }))).toEqual([
      expect.stringMatching(/DeleteFileA|File::Delete/),
    ]);
    const text = 'roses in the garden';
    expect(reader.search('GARDEN')).toEqual([{ kind: 'string', text, functions }]);
    expect(markedIn(reader.list(functions[0].address, { text }))).toEqual([
      expect.stringContaining(text),
    ]);
  });

  it('still has a listing without the rules', async () => {
    const { reader, result } = await read(compiledFixture(name), toolsWithRules([]));
    expect(result).toMatchObject({ rules: null, capabilities: [] });
    expect(reader.list(result.entry.address).lines.at(-1).text).toBe('ret');
  });
});

it.each(['x86.exe', 'x64.exe'])('finds the address that %s builds on the stack', async (name) => {
  expect((await read(compiledFixture(name))).result).toMatchObject({
    stackStrings: [{ text: 'https://a.invalid/aa', function: { name: 'build' } }],
    indicators: [{ kind: 'url', value: 'https://a.invalid/aa' }],
  });
});

it('names the native functions that are declared and never called', async () => {
  expect((await read(compiledFixture('managed.exe'))).result.uncalled).toEqual([
    'GetAsyncKeyState',
  ]);
});

it.each([
  ['packed', upxFixture('nrv2b-x86.exe')],
  ['other-processor', buildPe({ wide: true, fields: { Machine: 0xaa64 } })],
  ['too-large', Buffer.concat([buildPe()], 65 * 2 ** 20)],
  ['damaged', buildPe().subarray(0, 100)],
])('says why it does not read a program: %s', async (unread, bytes) => {
  expect((await read(bytes)).result).toMatchObject({ unread, capabilities: [] });
});

it('finds a function by its name and its address, and an import with its library', async () => {
  const { reader } = await read(compiledFixture('x64.exe'));
  const [{ functions }] = reader.search('choose').filter(({ kind }) => kind === 'function');
  expect(reader.search(functions[0].address.toString(16))).toEqual([
    { kind: 'function', text: 'choose', functions },
  ]);
  expect(reader.search('kernel32.DeleteFileA')).toMatchObject([{ text: 'DeleteFileA' }]);
});

it('says that a program is incomplete', async () => {
  const bytes = compiledFixture('x64.exe');
  expect((await read(bytes)).result.caveats).toEqual([]);
  expect((await read(bytes.slice(0, 1100))).result.caveats).toEqual(['truncated']);
});

it('keeps every marked line of a long function, and shows where lines are left out', () => {
  const all = Array.from({ length: 50_000 }, (_, address) => ({ address, text: 'nop' }));
  const marks = Array.from({ length: 500 }, (_, i) => 100 * i);
  const lines = shortenListing(all, new Set(marks));
  expect(lines).toHaveLength(2000);
  expect(lines.filter(({ isMarked }) => isMarked).map(({ address }) => address)).toEqual(marks);
  expect(lines.filter(({ isAfterGap }) => isAfterGap)).toHaveLength(499);
});

it('has no vote in the verdict', async () => {
  const bytes = compiledFixture('x64.exe');
  const checks = { ...headerChecks, readCode: (source) => new CodeReader(tools).read(source) };
  const [[{ code, ...rest }], [without]] = await Promise.all([
    scanBytes('a.exe', bytes, { checks }),
    scanBytes('a.exe', bytes),
  ]);
  expect(code.capabilities.length).toBeGreaterThan(0);
  expect(rest).toEqual(without);
});
