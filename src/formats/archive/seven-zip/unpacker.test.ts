import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { memorySource } from '../../../bytes/byte-source.ts';
import { threadHost, threadUnpacker } from '../../../cli/thread-unpacker.ts';
import { InputError } from '../../../common/errors.ts';
import { MIB } from '../../../common/sizes.ts';
import { concat } from '../../../samples/writer/build-pe.ts';
import { ScanBudget } from '../../../scan/budget.ts';
import { plainZip } from '../../../testing/archives.ts';
import { isChild } from '../../child.ts';
import { decompress } from '../decompress.ts';
import { joinedSource } from '../joined-source.ts';
import { unpackMembers } from '../members.ts';
import { Unpacker } from './unpacker.ts';

const contextOf = (unpacker) => ({ unpacker, passwords: [], budget: new ScanBudget(0) });
/** 64 MiB, stored. */
const piece = memorySource(gzipSync(new Uint8Array(MIB), { level: 0 }));
const LARGE = joinedSource(Array(64).fill(piece));

it('waits while its output is not taken, and loses none', async () => {
  let bytesRead = 0;
  const source = {
    size: LARGE.size,
    read: (offset, length) => ((bytesRead += length), LARGE.read(offset, length)),
  };
  let length = 0;
  for await (const chunk of decompress(source, 'gzip', contextOf(threadUnpacker))) {
    if (length === 0) {
      await setTimeout(500);
      expect(bytesRead).toBeLessThan(20 * MIB);
    }
    length += chunk.length;
  }
  expect(length).toBe(64 * MIB);
});

it('gives the right bytes while buffers go round', async () => {
  const data = randomBytes(24 * MIB);
  const sized = zipSync({ data }, { level: 0 });
  for (const archive of [sized, gzipSync(data, { level: 0 })]) {
    const found = [];
    for await (const part of unpackMembers(memorySource(archive), contextOf(threadUnpacker))) {
      found.push(data.equals(await (await part.open()).read(0, Infinity)));
    }
    expect(found).toEqual([true]);
  }
});

it('passes on a read that fails', async () => {
  const source = { size: LARGE.size, read: () => Promise.reject(new InputError('Gone.')) };
  await expect(decompress(source, 'gzip', contextOf(threadUnpacker)).next()).rejects.toThrow(
    'Gone.',
  );
});

it('gives a small archive to a second worker if the first stays silent', async () => {
  const silent = [{ post() {}, listen() {}, end() {} }];
  const startWorker = () => silent.pop() ?? threadHost.startWorker();
  const context = contextOf(new Unpacker({ ...threadHost, startWorker }, 5));
  const source = memorySource(gzipSync('roses'));
  const { value } = await decompress(source, 'gzip', context).next();
  expect(Buffer.from(value).toString()).toBe('roses');
});

it('ends a worker that stalls, and its replacement, and leaves a gap', async () => {
  let ended = 0;
  const startWorker = () => ({ post() {}, listen() {}, end: () => ended++ });
  const context = contextOf(new Unpacker({ ...threadHost, startWorker }, 0.01));
  const { value } = await unpackMembers(memorySource(plainZip({})), context).next();
  expect([value.code, ended]).toEqual(['limit', 2]);
});

it('gives each member its own bytes, whatever the names and whichever are opened', async () => {
  const name = fc.string({
    unit: fc.constantFrom(...'ab.-* ?"@!:{}=\\/\n\té😀'),
    minLength: 1,
    maxLength: 6,
  });
  const member = fc.record({
    name: name.filter((text) => !/[/\\]$/.test(text)),
    bytes: fc.uint8Array({ minLength: 1 }),
    isOpened: fc.boolean(),
  });
  const members = fc.uniqueArray(member, { selector: (it) => it.name, minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(
    members,
    fc.option(fc.nat(5), { nil: undefined, freq: 2 }),
    async (files, only) => {
      const zip = memorySource(
        plainZip(Object.fromEntries(files.map((it) => [it.name, it.bytes]))),
      );
      let index = 0;
      for await (const part of unpackMembers(zip, contextOf(threadUnpacker), { only })) {
        if (!isChild(part)) continue;
        const { bytes, isOpened } = files[index];
        if (only === undefined ? isOpened : index === only) {
          const source = await part.open();
          expect(source.code ?? concat(await source.read(0, source.size))).toEqual(bytes);
        }
        index++;
      }
      expect(index).toBe(files.length);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

it('reads joined sources as their concatenation', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.uint8Array()),
    fc.nat(60),
    fc.nat(60),
    async (pieces, offset, length) => {
      const bytes = await joinedSource(pieces.map(memorySource)).read(offset, length);
      expect([...bytes]).toEqual([...concat(...pieces).subarray(offset, offset + length)]);
    },
  );
  await fc.assert(property, { seed: 1 });
});

it('gives a command to a new worker when the first one dies', async () => {
  const dying = {
    post() {},
    listen: (tell) => queueMicrotask(() => tell(new Error('Died.'))),
    end() {},
  };
  const workers = [dying];
  const startWorker = () => workers.pop() ?? threadHost.startWorker();
  const context = contextOf(new Unpacker({ ...threadHost, startWorker }));
  const parts = unpackMembers(memorySource(plainZip({ 'a.txt': Uint8Array.of(1) })), context);
  expect((await parts.next()).value.name).toBe('a.txt');
  await parts.return();
});
