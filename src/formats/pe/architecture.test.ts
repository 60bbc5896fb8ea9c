import { expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import {
  buildPe,
  concat,
  FIRST_SECTION_RVA as START,
  IMAGE_BASE,
  words,
} from '../../samples/writer/build-pe.ts';
import { parseLayout } from './parse.ts';

const [LOAD_CONFIG, CLR] = [10, 14];

async function architectureWith(directory, data, spec) {
  const directories = { [directory]: [START, data.length] };
  const bytes = buildPe({ sections: [{ name: '.text', data }], directories, ...spec });
  return (await parseLayout(memorySource(bytes))).architecture;
}

it.each([
  [0x1, false, 'AnyCPU'],
  [0x2_0003, false, 'AnyCPU'],
  [0x3, false, 'x86'],
  [0x0, false, 'x86'],
  [0x1, true, 'x64'],
])('reads .NET flags %d, wide %s, as %s', async (flags, wide, expected) => {
  expect(await architectureWith(CLR, words(4, [72, 0, 0, 0, flags]), { wide })).toBe(expected);
});

it.each([
  ['ARM64EC', {}],
  ['ARM64X', { Machine: 0xaa64 }],
  ['x64', { pointer: 0 }],
  ['x64', { pointer: 2 ** 40 }],
  ['x64', { size: 200 }],
  ['x64', { kind: 2 }],
])('finds %s with hybrid metadata %j', async (expected, changes) => {
  const { Machine = 0x8664, pointer = IMAGE_BASE + START + 208, size = 208, kind = 1 } = changes;
  const config = words(8, [size, ...Array(24).fill(0), pointer]);
  const data = concat(config, words(4, [1, START + 220, 1, START + kind, 16]));
  expect(await architectureWith(LOAD_CONFIG, data, { wide: true, fields: { Machine } })).toBe(
    expected,
  );
});
