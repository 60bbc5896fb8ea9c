import { expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { buildPe, FIRST_SECTION_RVA, words } from '../../samples/writer/build-pe.ts';
import { describePe } from './describe.ts';
import { parseLayout } from './parse.ts';

it('names the processor of a .NET program only where its flags have been read', async () => {
  const sections = [{ name: '.text', data: words(4, [72, 0, 0, 0, 1]) }];
  const bytes = buildPe({ sections, directories: { 14: [FIRST_SECTION_RVA, 72] } });
  const layout = await parseLayout(memorySource(bytes));
  expect(describePe(layout)).toBe('.NET program (AnyCPU)');
  expect(describePe({ ...layout, architecture: undefined })).toBe('.NET program');
});
