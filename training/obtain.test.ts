import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { obtain, warnIfMissing } from './obtain.ts';

const CONTENT = 'published weights';
const ANSWERS = {
  '/good': (response) => response.end(CONTENT),
  '/moved': (response) => response.writeHead(302, { location: '/good' }).end(),
  '/other': (response) => response.end('other weights'),
  '/gone': (response) => response.writeHead(404).end(),
  '/busy': (response) => response.writeHead(requests.length < 3 ? 503 : 200).end(CONTENT),
  '/cut': (response) => (requests.length < 2 ? response.destroy() : response.end(CONTENT)),
  '/slow': (response) => setTimeout(() => response.end(CONTENT), 100),
  '/silent': () => undefined,
  '/stalled': (response) => response.write('published'),
};
let server, folder, given, cache, requests;

const pinned = (route) => ({
  path: 'model.bin',
  address: `http://127.0.0.1:${server.address().port}${route}`,
  sha256: createHash('sha256').update(CONTENT).digest('hex'),
});
const text = async (route, options = {}) =>
  String(await obtain(pinned(route), { cache, ...options }));

beforeEach(async () => {
  requests = [];
  server = createServer(({ url }, response) => {
    requests.push(url);
    ANSWERS[url](response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  folder = await mkdtemp(join(tmpdir(), 'bytelens-'));
  [given, cache] = [join(folder, 'given'), join(folder, 'cache')];
  await Promise.all([mkdir(given), mkdir(cache)]);
  vi.stubEnv('BYTELENS_WEIGHTS', given);
});
afterEach(async () => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  server.close().closeAllConnections();
  await rm(folder, { recursive: true });
});

it('takes the file in BYTELENS_WEIGHTS without a request', async () => {
  await writeFile(join(given, 'model.bin'), CONTENT);
  expect(await text('/good')).toBe(CONTENT);
  expect(requests).toEqual([]);
});

it('refuses a file in BYTELENS_WEIGHTS with another hash', async () => {
  await writeFile(join(given, 'model.bin'), 'other weights');
  await expect(text('/good')).rejects.toThrow(/given.model\.bin does not match the published hash/);
});

it('downloads a file that BYTELENS_WEIGHTS lacks, once', async () => {
  expect([await text('/moved'), await text('/moved')]).toEqual([CONTENT, CONTENT]);
  expect(requests).toEqual(['/moved', '/good']);
});

it('replaces a damaged copy in the cache', async () => {
  await writeFile(join(cache, 'model.bin'), 'publ');
  expect(await text('/good')).toBe(CONTENT);
});

it.each([
  ['/other', 'the published hash'],
  ['/gone', 'status 404'],
  ['/silent', 'no answer came', { silenceMs: 100 }],
  ['/stalled', 'no answer came', { silenceMs: 100 }],
])('names the cause and keeps nothing when %s fails', async (route, cause, options = {}) => {
  await expect(text(route, options)).rejects.toThrow(cause);
  expect(await readdir(cache)).toEqual([]);
});

it.each([
  ['/busy', 3],
  ['/cut', 2],
])('tries %s again', async (route, tries) => {
  expect([await text(route), requests.length]).toEqual([CONTENT, tries]);
});

it('does not count the time in which the build itself is busy', async () => {
  server.once('request', () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2500));
  expect([await text('/slow', { silenceMs: 2000 }), requests.length]).toEqual([CONTENT, 1]);
});

it('goes through HTTPS_PROXY', async () => {
  server.on('connect', ({ url }, socket) => {
    requests.push(url);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  for (const name of ['HTTPS_PROXY', 'https_proxy']) vi.stubEnv(name, pinned('').address);
  const file = { ...pinned(''), address: 'https://publisher.invalid/model.bin' };
  await expect(obtain(file, { cache })).rejects.toThrow(/Proxy.*403/);
  expect(requests[0]).toBe('publisher.invalid:443');
});

it('goes on after a failed download, with one line', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
  const fetchPart = async (route) => void (await text(route));
  await warnIfMissing('One is missing', fetchPart('/gone'));
  await warnIfMissing('Another is missing', fetchPart('/good'));
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/^One is missing: .*status 404.*$/)]]);
  expect(await readdir(cache)).toEqual(['model.bin']);
});
