import { expect, it } from 'vitest';
import { toolsWithRules } from '../../../training/capa/testing.ts';
import { memorySource } from '../../bytes/byte-source.ts';
import { ascii, buildPe, concat, IMAGE_BASE, words } from '../../samples/writer/build-pe.ts';
import { CodeReader } from '../reader.ts';

const [CODE, DATA] = [0x1000, 0x2000];
const fromHex = (digits) => Buffer.from(digits.replaceAll(' ', ''), 'hex');

async function read(code, data, spec) {
  const sections = [
    { name: '.text', data: code },
    { name: '.rdata', data },
  ];
  const reader = new CodeReader(toolsWithRules());
  return { reader, result: await reader.read(memorySource(buildPe({ sections, ...spec }))) };
}

it('ends a jump table where the next function’s table begins', async () => {
  // lea rdx, [table]; movsxd rax, [rdx + 4 * rcx]; add rax, rdx; jmp rax; ret
  const first = concat(
    fromHex('48 8d 15'),
    words(4, [DATA - CODE - 7]),
    fromHex('48 63 04 8a  48 01 d0  ff e0  c3'),
  );
  const second = fromHex('90 90 c3');
  const [middle, end] = [CODE + first.length, CODE + first.length + second.length];
  const cases = [middle - 1, middle + 1].map((target) => (target - DATA) >>> 0);
  const unwindInfo = DATA + 32;
  const data = words(4, [...cases, CODE, middle, unwindInfo, middle, end, unwindInfo, 1]);
  const { reader } = await read(concat(first, second), data, {
    wide: true,
    directories: { 3: [DATA + 8, 24] },
  });
  const { lines } = reader.list(reader.search('entry point')[0].functions[0].address);
  expect(lines.map(({ text }) => text.split(' ')[0])).toEqual([
    'lea',
    'movsxd',
    'add',
    'jmp',
    'ret',
  ]);
});

it('stops keeping strings that overlap, and says that it read only part', async () => {
  const pushes = (count) =>
    concat(
      ...Array.from({ length: count }, (_, i) =>
        concat(fromHex('68'), words(4, [IMAGE_BASE + DATA + i])),
      ),
      fromHex('c3'),
    );
  const text = ascii(Array.from({ length: 500 }, (_, i) => i).join(' '));
  expect((await read(pushes(2), text)).result.isCut).toBe(false);
  expect((await read(pushes(500), text)).result.isCut).toBe(true);
});
