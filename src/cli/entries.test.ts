import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { entriesAt, walkEntries } from './entries.ts';

describe.runIf(process.platform === 'linux')('a folder on Linux', () => {
  let base, root;
  beforeEach(() => {
    base = mkdtempSync(join(tmpdir(), 'bytelens-'));
    mkdirSync((root = join(base, 'scanned')));
  });
  // Node cannot remove a tree whose paths are too long to name.
  afterEach(() => execFileSync('rm', ['-rf', base]));

  function write(path, text) {
    mkdirSync(dirname(join(base, path)), { recursive: true });
    writeFileSync(join(base, path), text);
  }
  const textOf = async (source) => String(Buffer.from(await source.read(0, source.size)));
  async function contents() {
    const read = async ({ path, open }) => [
      path,
      await open(textOf).catch(({ message }) => message),
    ];
    return Promise.all((await entriesAt(root)).map(read));
  }

  it('follows links to folders, and reads each folder once', async () => {
    write('scanned/own/é.txt', 'own');
    write('elsewhere/b.txt', 'linked');
    symlinkSync('own', join(root, 'alias'));
    symlinkSync('..', join(root, 'own/loop'));
    symlinkSync('../elsewhere', join(root, 'link'));
    symlinkSync('../elsewhere', join(root, 'link2'));
    symlinkSync('.', join(base, 'elsewhere/loop'));
    expect(await contents()).toEqual([
      ['link/b.txt', 'linked'],
      ['own/é.txt', 'own'],
    ]);
  });

  it('reports a link that is broken, or that leads above the folder', async () => {
    symlinkSync('gone', join(root, 'broken'));
    symlinkSync('..', join(root, 'up'));
    expect(await contents()).toEqual([
      ['broken', expect.stringContaining('no such file')],
      ['up', expect.stringContaining('did not follow')],
    ]);
  });

  it('opens names that are not UTF-8', async () => {
    const inRoot = (name) => Buffer.concat([Buffer.from(root), Buffer.from(name, 'latin1')]);
    mkdirSync(inRoot('/été'));
    writeFileSync(inRoot('/été/café.exe'), 'read');
    expect(await contents()).toEqual([['\ufffdt\ufffd/caf\ufffd.exe', 'read']]);
  });

  it('opens such names when they are arguments, and all that read alike', async () => {
    const inRoot = (name) => Buffer.concat([Buffer.from(root), Buffer.from(name, 'latin1')]);
    mkdirSync(inRoot('/été'));
    for (const name of ['cafè', 'café', 'other']) writeFileSync(inRoot(`/été/${name}`), name);
    const given = ['/été/café', '/été/other', '/été/', '/été/goné'].map(inRoot).map(String);
    const texts = [];
    for await (const { open } of walkEntries(given)) {
      texts.push(await open(textOf).catch(({ message }) => message));
    }
    const all = ['cafè', 'café', 'other'];
    expect(texts).toEqual([...all, ...all, expect.stringContaining('no such file')]);
  });

  it('goes as deep as the system lets it, then says why not, and goes on', async () => {
    execFileSync('mkdir', ['-p', 'd/'.repeat(2200)], { cwd: root });
    write(`scanned/${'d/'.repeat(1900)}e.txt`, 'deep');
    write('scanned/z.txt', 'last');
    const texts = (await contents()).map(([, text]) => text);
    expect(texts).toEqual([expect.stringContaining('name too long'), 'deep', 'last']);
  });
});
