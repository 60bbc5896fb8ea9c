import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { create } from 'tar';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import which from 'which';
import { ascii, buildPe } from '../../src/samples/writer/build-pe.ts';
import { collect } from './collect.ts';
import { run } from './tools.ts';

const [OUTER, INNER] = [buildPe(), buildPe({ wide: true })];
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

let cache;
beforeEach(async () => {
  cache = await mkdtemp(join(tmpdir(), 'bytelens-test-'));
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await rm(cache, { recursive: true });
});

async function writePackage(folder) {
  const root = join(cache, 'package');
  const zip = new ZipWriter(new Uint8ArrayWriter());
  await zip.add('lib/inner.node', new Uint8ArrayReader(INNER));
  await mkdir(root);
  await writeFile(join(root, 'tool.exe'), OUTER);
  await writeFile(join(root, 'more.zip'), await zip.close());
  await writeFile(join(root, 'broken.zip'), 'no archive');
  await writeFile(join(root, 'dos.exe'), ascii('MZ, but no PE header'));
  await symlink('tool.exe', join(root, 'link.exe'));
  await create({ gzip: true, cwd: cache, file: join(folder, 'tool-1.0.0.tgz') }, ['package']);
}

describe.skipIf(!which.sync('7z', { nothrow: true }))('unpacking', () => {
  it('stores the programs of nested archives by hash, and nothing else', async () => {
    expect(await collect(cache, 'npm:tool@1.0.0', writePackage)).toEqual([
      { sha256: sha256(INNER), path: 'more.zip!lib/inner.node' },
      { sha256: sha256(OUTER), path: 'tool.exe' },
    ]);
    expect(await readFile(join(cache, 'files', sha256(INNER)))).toEqual(Buffer.from(INNER));
  });

  it('reports a damaged download, and does not remember it', async () => {
    const damaged = (folder) => writeFile(join(folder, 'tool.tgz'), 'no archive');
    await expect(collect(cache, 'tool', damaged)).rejects.toThrow('7z failed');
    expect(await collect(cache, 'tool', writePackage)).toHaveLength(2);
  });
});

it('fetches again only if a stored file is gone', async () => {
  const fill = vi.fn((folder) => writeFile(join(folder, 'a.dll'), OUTER));
  await collect(cache, '@scope/a', fill);
  await collect(cache, '@scope/a', fill);
  expect(fill).toHaveBeenCalledTimes(1);
  await rm(join(cache, 'files', sha256(OUTER)));
  await collect(cache, '@scope/a', fill);
  expect(fill).toHaveBeenCalledTimes(2);
});

it('says how to install a missing tool', async () => {
  vi.stubEnv('PATH', cache);
  await expect(run('makensis', [])).rejects.toThrow(
    'makensis is not installed. On Debian: apt-get install nsis',
  );
});
