import { expect, it } from 'vitest';
import { memorySource } from '../../src/bytes/byte-source.ts';
import { parseLayout } from '../../src/formats/pe/parse.ts';
import { ascii, buildPe } from '../../src/samples/writer/build-pe.ts';
import { inferToolchain } from './toolchain.ts';

const GNU = { MajorLinkerVersion: 2, MinorLinkerVersion: 25 };

function withRichHeader(bytes) {
  bytes.set(ascii('Rich'), 0x70);
  return bytes;
}

it.each([
  ['.NET', buildPe({ directories: { 14: [0x1000, 72] } })],
  ['Delphi', buildPe({ fields: GNU, sections: [{ name: 'CODE', data: ascii('x') }] })],
  ['MinGW', buildPe({ fields: GNU })],
  ['Go', buildPe({ fields: GNU, trailer: ascii('runtime.goexit') })],
  ['Rust', withRichHeader(buildPe({ trailer: ascii('/rustc/0123/library') }))],
  ['MSVC', withRichHeader(buildPe())],
  ['LLVM', buildPe()],
  ['other', buildPe({ fields: { MajorLinkerVersion: 5 } })],
])('tells %s', async (toolchain, bytes) => {
  const layout = await parseLayout(memorySource(bytes));
  expect(inferToolchain(Buffer.from(bytes), layout)).toBe(toolchain);
});
