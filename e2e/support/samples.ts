import { createHash } from 'node:crypto';
import { truncate } from 'node:fs/promises';
import { ordinaryProgram } from '../../src/samples/programs.ts';
import { ascii, buildPe } from '../../src/samples/writer/build-pe.ts';
import { TableBuilder } from '../../src/samples/writer/build-tables.ts';
import { sampleBytes } from '../../src/testing/sample-bytes.ts';
import { onDisk } from './app.ts';

export const upload = (name, bytes) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(bytes),
});

/** An inert program: 0x400 bytes of headers, then .idata, a large .text and .data. */
export function program(name = 'tool.exe', spec = {}) {
  const tables = new TableBuilder(spec.wide);
  const directories = {
    0: tables.exports(['<img src=x onerror=alert(1)>', 'Run']),
    1: tables.imports([{ dll: 'KERNEL32.dll', functions: ['ExitProcess', 'Sleep'] }]),
  };
  const sections = [
    { name: '.idata', data: tables.data },
    { name: '.text', data: sampleBytes(120_000) },
    { name: '.data', data: sampleBytes(40_000).reverse() },
  ];
  return upload(name, buildPe({ sections, directories, ...spec }));
}

/** Both models clear it, so only a fault keeps it from `no-signs`. */
export const ordinary = upload('ordinary.exe', ordinaryProgram());

export const note = upload('notes.txt', ascii('Dear diary,\n'.repeat(400)));

export const sha256 = ({ buffer }) => createHash('sha256').update(buffer).digest('hex');

export async function largeProgram() {
  const path = await onDisk(program('large.exe'));
  await truncate(path, 3 * 2 ** 30);
  return path;
}
