import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { create } from 'tar';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { openPack } from '../../src/checks/rules/packs/pack.ts';
import { writeFiles } from '../write-files.ts';
import { convertRules } from './convert.ts';
import { sekoiaFacts } from './facts.ts';
import { preparePacks } from './prepare.ts';
import { tinyPacks, tinyRepository } from './testing.ts';

const THUMBPRINT = 'ab'.repeat(20);
const REPOSITORY = tinyRepository(THUMBPRINT);
const ALL_FILES = ['index.json', 'list.pack', 'list.txt', 'tiny.pack', 'tiny.txt'];
let server, folder, requests, answer, warn;

const zipOf = (files) =>
  zipSync({
    'tiny-abc123': Object.fromEntries(Object.entries(files).map(([k, v]) => [k, Buffer.from(v)])),
  });
const packs = () => tinyPacks(REPOSITORY, `http://127.0.0.1:${server.address().port}/us/tiny`);
const prepare = (published = packs(), silenceMs = 5000) =>
  preparePacks(join(folder, 'out'), published, { cache: join(folder, 'cache'), silenceMs });
const built = (name) => readFileSync(join(folder, 'out', name));

beforeEach(async () => {
  requests = [];
  answer = (response) => response.end(zipOf(REPOSITORY));
  server = createServer(({ url }, response) => {
    requests.push(url);
    answer(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  folder = mkdtempSync(join(tmpdir(), 'bytelens-'));
  vi.stubEnv('BYTELENS_WEIGHTS', folder);
  warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  server.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

it('downloads the pinned revision once, and ships it compressed with its licence', async () => {
  const [rules] = packs();
  expect(await prepare([rules])).toMatchObject([{ title: 'Tiny', date: '2026-04-05', count: 2 }]);
  rmSync(join(folder, 'out'), { recursive: true });
  await prepare([rules]);
  expect(requests).toEqual(['/us/tiny/archive/abc123.zip']);
  await prepare();
  expect(readdirSync(join(folder, 'out'))).toEqual(ALL_FILES);
  expect(built('tiny.pack').includes('marker')).toBe(false);
  expect(String(built('tiny.txt'))).toMatch(/us\/tiny at revision abc123[^]*Free to use/);
  expect((await openPack(new Blob([built('tiny.pack')]))).rules).toMatchObject([
    { family: 'Examplestealer', kind: 'malware', date: '2026-02-03' },
    { family: 'Exampletunnel', kind: 'tool' },
  ]);
  expect((await openPack(new Blob([built('list.pack')]))).certificates).toEqual({
    [THUMBPRINT]: 'ExampleLoader',
  });
});

it('keeps only the files that it uses, also of an archive that an earlier build kept whole', async () => {
  const cached = join(folder, 'cache/tiny-abc123.zip');
  const used = ['LICENSE', 'rules/stealer.yar', 'rules/tool.yar'].map(
    (path) => `tiny-abc123/${path}`,
  );
  for (let build = 0; build < 2; build++) {
    await prepare(packs().slice(0, 1));
    expect(Object.keys(unzipSync(readFileSync(cached)))).toEqual(used);
    writeFileSync(cached, zipOf(REPOSITORY));
    rmSync(join(folder, 'out'), { recursive: true });
  }
  expect(requests).toHaveLength(1);
});

const withCrLf = Object.fromEntries(
  Object.entries(REPOSITORY).map(([path, text]) => [path, text.replaceAll('\n', '\r\n')]),
);

it.each(
  Object.entries({
    'a checkout': () => writeFiles(join(folder, 'tiny'), { ...REPOSITORY, '.git/HEAD': '' }),
    'a checkout made on Windows': () => writeFiles(join(folder, 'tiny'), withCrLf),
    'an unpacked archive': () => writeFiles(join(folder, 'tiny-abc123'), REPOSITORY),
    'a zip': () => writeFileSync(join(folder, 'tiny-abc123.zip'), zipOf(REPOSITORY)),
    async 'a tarball'() {
      await writeFiles(join(folder, 'top'), REPOSITORY);
      const file = join(folder, 'tiny-abc123.tar.gz');
      create({ file, cwd: folder, gzip: true, sync: true }, ['top']);
    },
  }),
)('takes %s in BYTELENS_WEIGHTS without a request', async (_, layOut) => {
  await layOut();
  expect(await prepare()).toHaveLength(2);
  expect([requests, warn.mock.calls]).toEqual([[], []]);
});

it('refuses a changed checkout, and keeps the other packs', async () => {
  await writeFiles(join(folder, 'tiny'), { ...REPOSITORY, 'rules/new.yar': 'rule a {}' });
  expect(await prepare()).toMatchObject([{ id: 'list' }]);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/of Tiny: .*revision abc123/)]]);
});

it.each([
  ['status 404', (response) => response.writeHead(404).end()],
  ['no answer came', () => undefined, 100],
  ['published hash', (response) => response.end('<html>Sign in</html>')],
  ['published hash', (response) => response.end(zipOf({ ...REPOSITORY, LICENSE: 'Other' }))],
])('goes on without packs, with one line that says "%s"', async (cause, fail, silenceMs = 5000) => {
  answer = fail;
  expect(await prepare(packs(), silenceMs)).toEqual([]);
  expect(warn.mock.calls).toEqual([
    [expect.stringMatching(`^[^\n]*Tiny, Tiny List: .*${cause}.*$`)],
  ]);
  expect(readdirSync(folder)).toEqual([]);
});

it('leaves out the dropped rules', () => {
  const { rules } = convertRules(
    packs()[0],
    Object.entries(REPOSITORY),
    new Set(['tool_exampletunnel']),
  );
  expect(rules.map(({ name }) => name)).toEqual(['infostealer_win_examplestealer_strings']);
});

it.each([
  ['infostealer_win_example_strings_aug23', 'Example', 'malware'],
  ['apt_apt99_example_loader', 'APT99 example loader', 'malware'],
  ['hacktool_example_strings', 'Example', 'tool'],
  ['generic_python_reverse_shell', null, 'trait'],
])('reads %s as the family %s', (name, family, kind) => {
  expect(sekoiaFacts({ name })).toEqual({ family, kind });
});
