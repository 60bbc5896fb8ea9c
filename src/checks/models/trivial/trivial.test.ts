import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import which from 'which';
import { memorySource } from '../../../bytes/byte-source.ts';
import { magic } from '../../../bytes/bytes.ts';
import { readCode } from '../../../formats/pe/evidence/code.ts';
import { parseLayout, parsePe } from '../../../formats/pe/parse.ts';
import { ascii, buildPe, concat, words } from '../../../samples/writer/build-pe.ts';
import { TableBuilder } from '../../../samples/writer/build-tables.ts';
import { isTrivial } from './trivial.ts';

async function judge(bytes, facts?) {
  const source = memorySource(bytes);
  const pe = await parsePe(source, await parseLayout(source));
  return isTrivial(source, pe, facts ?? (await readCode(source, pe)).facts);
}

const traps = (length) => new Uint8Array(length).fill(0xcc);

describe('a native program', () => {
  function native({ functions = ['puts', 'exit'], code = traps(512), access, data, ...spec } = {}) {
    const tables = new TableBuilder(false, 0x2000);
    const imports = tables.imports([{ dll: spec.dll ?? 'msvcrt.dll', functions }]);
    const sections = [
      { name: '.text', data: code, characteristics: access },
      { name: '.idata', data: concat(tables.data, data ?? new Uint8Array()) },
    ];
    return buildPe({ sections, directories: { 1: imports }, ...spec });
  }

  it('is trivial if it only prints', async () => {
    expect(await judge(native())).toBe(true);
  });

  it.each([
    ['opens files', { functions: ['puts', 'fopen'] }],
    ['looks functions up', { functions: ['puts', 'GetProcAddress'] }],
    ['imports by number', { functions: ['puts', 17] }],
    ['has no way to print', { functions: ['exit'] }],
    ['takes puts from a library of its own', { dll: 'helper.dll' }],
    ['can write to its code', { access: 0xe000_0020 }],
    ['can run its data', { fields: { DllCharacteristics: 0 } }],
    ['starts outside its code', { fields: { AddressOfEntryPoint: 0x2000 } }],
    ['is a library', { fields: { Characteristics: 0x2102 } }],
    ['holds much data', { data: traps(40_000) }],
    ['has data appended', { trailer: traps(300) }],
    ['finds libraries by itself', { code: concat(traps(9), magic('\x64\x8b\x50\x30')) }],
    ['does so in 64 bits', { code: concat(traps(8), magic('\x65\x48\x8b\x52\x60')) }],
    ['reads an export table in two steps', { code: magic('\x48\x05\x88\0\0\0') }],
  ])('is not if it %s', async (_, spec) => {
    expect(await judge(native(spec))).toBe(false);
  });
});

describe('a Go program', () => {
  const FACTS = { packages: ['fmt', 'main', 'syscall'], counts: { packages: 3, dependencies: 0 } };

  /** Two functions of 32 bytes, of which main calls the first. */
  function go(callee, more = '\xcc\xcc') {
    const code = concat(traps(32), magic('\xe8'), words(4, [-37]), magic(more), traps(25));
    const names = ascii(`${callee}\0main.main\0`.padEnd(64, '\0'));
    const header = concat(
      words(4, [0xffff_fff1, 0x0801_0000]),
      words(8, [2, 0, 0, 72, 0, 0, 0, 136]),
    );
    const entries = words(4, [0, 20, 32, 28, 64, 0, 0, 32, callee.length + 1]);
    const sections = [
      { name: '.text', data: code },
      { name: '.rdata', data: concat(header, names, entries) },
    ];
    return buildPe({ wide: true, sections });
  }

  it('is trivial only if main just prints, and nothing else is linked in', async () => {
    expect(await judge(go('fmt.Fprintln'), { go: FACTS })).toBe(true);
    expect(await judge(go('syscall.SyscallN'), { go: FACTS })).toBe(false);
    const withNetwork = { ...FACTS, packages: ['fmt', 'main', 'net'] };
    expect(await judge(go('fmt.Fprintln'), { go: withNetwork })).toBe(false);
    expect(await judge(buildPe(), { go: FACTS })).toBe(false);
  });

  it('is not if main calls a function value', async () => {
    expect(await judge(go('fmt.Fprintln', '\xff\xd1'), { go: FACTS })).toBe(false);
  });

  it('is not if a package of its own is named like a standard one', async () => {
    const facts = { ...FACTS, packages: ['fmt', 'main', 'internal/extra'] };
    const inModule = (path) => judge(go('fmt.Fprintln'), { go: { ...facts, module: { path } } });
    expect([await inModule('hello'), await inModule('internal')]).toEqual([true, false]);
  });
});

const folder = mkdtempSync(join(tmpdir(), 'bytelens-'));
afterAll(() => rmSync(folder, { recursive: true }));
const lacks = (tool) => which.sync(tool, { nothrow: true }) === null;

function compiled(tool, name, text, ...flags) {
  writeFileSync(join(folder, name), text);
  execFileSync(tool, [name, ...flags], { cwd: folder });
  return readFileSync(join(folder, 'a.exe'));
}

// These are shaped like loaders, but all that they would load is one return instruction.
describe.each(['i686', 'x86_64'])('MinGW for %s', (cpu) => {
  const gcc = `${cpu}-w64-mingw32-gcc`;
  const program = (body) =>
    `int puts(const char *); char code[] = {0xc3}; unsigned long old; char *base;
    int __stdcall VirtualProtect(void *, __SIZE_TYPE__, unsigned long, unsigned long *);
    __declspec(dllimport) void *__stdcall GetProcAddress(void *, const char *);
    __declspec(dllimport) void *__stdcall GetModuleHandleW(void *);
    int main(void) { puts("Hello"); ${body}; return 0; }`;

  it.skipIf(lacks(gcc)).each([
    ['', true],
    ['VirtualProtect(code, 1, 0x40, &old); ((void (*)(void))code)()', false],
    ['static __typeof__(VirtualProtect) *volatile f = VirtualProtect; f(code, 1, 64, &old)', false],
    ['GetProcAddress(0, code)', false],
    ['puts("__register_frame_info"); GetProcAddress(0, code)', false],
    ['GetModuleHandleW(code)', false],
    [`char *m = base; old = *(int *)(m + *(int *)(m + 0x3c) + 0x68 + 4 * sizeof m)`, false],
  ])(`with %j is trivial: %s (needs ${gcc})`, async (body, expected) => {
    expect(await judge(compiled(gcc, 'a.c', program(body), '-O2', '-s'))).toBe(expected);
  });
});

it.skipIf(lacks('mcs')).each([
  ['', true],
  ['System.Reflection.Assembly.Load(new byte[0]).EntryPoint.Invoke(null, null)', false],
])('C# with %j is trivial: %s (needs mcs)', async (body, expected) => {
  const text = `class A { static void Main() { System.Console.WriteLine("Hello"); ${body}; } }`;
  expect(await judge(compiled('mcs', 'a.cs', text))).toBe(expected);
});

it.skipIf(lacks('mcs'))('C# that starts a COM object is not trivial (needs mcs)', async () => {
  const text = `using System.Runtime.InteropServices;
    [ComImport, Guid("00000000-0000-0000-0000-000000000001")] class Nothing {}
    class A { static void Main() { System.Console.WriteLine(new Nothing()); } }`;
  expect(await judge(compiled('mcs', 'a.cs', text))).toBe(false);
});
