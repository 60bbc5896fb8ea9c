import { expect, test } from 'vitest';
import { readCorpusRows } from '../../../training/corpus/rows.ts';
import { memorySource } from '../../bytes/byte-source.ts';
import { buildPe } from '../../samples/writer/build-pe.ts';
import { headerVector } from './header-vector.ts';
import { hasGoHeader, kindOf, untrainedTarget } from './kind.ts';
import { parseLayout } from './parse.ts';

const program = { Machine: 0x8664, Subsystem: 2, Characteristics: 0x22, SectionAlignment: 0x1000 };

test.each([
  [{}, 'gui-exe'],
  [{ Subsystem: 3 }, 'console-exe'],
  [{ SectionAlignment: 0x2000 }, 'dotnet'],
  [{ SectionAlignment: 0x2000, Subsystem: 3 }, 'dotnet'],
  [{ Characteristics: 0x2022 }, 'dll'],
  [{ Characteristics: 0x2022, SectionAlignment: 0x2000 }, 'dll'],
])('%o is of kind %s', (fields, kind) => {
  expect(kindOf({ ...program, ...fields })).toBe(kind);
});

test.each([
  [{}, null],
  [{ Machine: 0x14c, Subsystem: 3 }, null],
  [{ Machine: 0xaa64 }, 'arm64'],
  [{ Machine: 0xaa64, Subsystem: 10 }, 'efi'],
  [{ Subsystem: 1 }, 'driver'],
  [{ Machine: 0x5064 }, 'other-processor'],
  [{ Subsystem: 0 }, 'other-subsystem'],
])('the untrained target of %o is %s', (fields, target) => {
  expect(untrainedTarget({ ...program, ...fields })).toBe(target);
});

test('a file that is aligned like .NET is .NET only if it has a CLR header', async () => {
  const kindWith = async (directories) => {
    const bytes = buildPe({ directories, fields: { SectionAlignment: 0x2000, Subsystem: 2 } });
    return kindOf(headerVector(await parseLayout(memorySource(bytes))));
  };
  expect(await kindWith({})).toBe('gui-exe');
  expect(await kindWith({ 14: [0x1000, 72] })).toBe('dotnet');
});

test("Go's header is found in Go programs alone, and in nearly all of them", () => {
  const rows = readCorpusRows();
  const found = rows.filter(hasGoHeader);
  expect(new Set(found.map(({ toolchain }) => toolchain))).toEqual(new Set(['Go']));
  // With cgo, GCC's linker writes the header.
  const all = rows.filter(({ toolchain }) => toolchain === 'Go');
  expect(found.length / all.length).toBeGreaterThan(0.9);
});
