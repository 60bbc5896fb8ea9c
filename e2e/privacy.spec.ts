import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import {
  button,
  choose,
  useRules,
  expect,
  openTab,
  readyOffline,
  reportOf,
  test,
  verdict,
  workersOf,
} from './support/app.ts';
import { FIXTURES } from '../src/testing/fixtures.ts';
import { startHost } from './support/host.ts';
import { openLab, trainDetector } from './support/lab.ts';
import { note, program, upload } from './support/samples.ts';
import { DIST } from './support/tested-build.ts';

async function everythingStored(page) {
  return page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('bytelens'));
    const cached = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
    return {
      cached: (await Promise.all(cached)).flat().map(({ url }) => url),
      databases: await indexedDB.databases(),
      records: await Promise.all(
        [...database.objectStoreNames].map((name) =>
          done(database.transaction(name).objectStore(name).count()),
        ),
      ),
      files: await Array.fromAsync((await navigator.storage.getDirectory()).keys()),
      rest: [{ ...localStorage }, { ...sessionStorage }, document.cookie, document.title],
    };
  });
}

/** Runs in a page or a worker: every way of reaching another server that both have. */
async function callOut(url) {
  const ended = (target) => new Promise((resolve) => (target.onerror = target.onloadend = resolve));
  const attempts = [
    () => fetch(url, { method: 'POST', mode: 'no-cors', body: 'bytes' }),
    () => import(url),
    () => self.importScripts(url),
    () => ended(new WebSocket(url.replace('http', 'ws'))),
    () => {
      const request = new XMLHttpRequest();
      request.open('GET', url);
      request.send();
      return ended(request);
    },
  ];
  await Promise.allSettled(attempts.map(async (attempt) => attempt()));
}

test('every request is a GET for a file of the build, and analyses add none', async ({
  page,
  context,
  host,
}) => {
  const seen = [];
  context.on('request', (request) => request.url().startsWith('blob:') || seen.push(request.url()));
  await page.goto(host.url);
  await reportOf(page, program());
  await readyOffline(page);
  const [before, stored] = [seen.length, await everythingStored(page)];

  await choose(page, program('cancelled.exe'));
  for (const file of [program('b.exe', { wide: true }), note, upload('empty', [])]) {
    await reportOf(page, file);
  }
  const everyFormat = Object.values(FIXTURES).flatMap(Object.entries);
  await reportOf(
    page,
    everyFormat.map(([name, build]) => upload(name, build())),
  );
  const builders = Object.fromEntries(everyFormat);
  for (const name of ['a.html', 'a.lnk', 'link.eml', 'qr.eml']) {
    await reportOf(page, upload(name, builders[name]()));
    await page.keyboard.press('Escape');
    for (const tab of await page.getByRole('tab').all()) {
      await tab.click();
      await expect(page.getByText(/^Reading the (code|text)/)).toHaveCount(0);
    }
  }
  expect(seen.slice(before)).toEqual([]);
  expect(await everythingStored(page)).toEqual(stored);
  await trainDetector(page);
  await page.getByRole('link', { name: 'Analyze', exact: true }).click();
  await expect(page).toHaveTitle(/^Analyze/);
  expect(await everythingStored(page)).toEqual(stored);
  expect(seen.filter((url) => !url.startsWith(host.url))).toEqual([]);
  const strays = host.requests.filter(
    ({ method, path }) => method !== 'GET' || !existsSync(`${host.folder}/${path}`),
  );
  expect(strays).toEqual([]);
});

test('models load in the same order whatever is dropped, and the verdict does not wait', async ({
  browser,
}) => {
  const orders = [];
  for (const file of [program(), note, null]) {
    const [host, page] = await Promise.all([startHost(), browser.newPage()]);
    let release;
    const released = new Promise((resolve) => (release = resolve));
    host.hold = (path) => path.endsWith('googlenet/weights.bin') && released;
    await page.goto(host.url);
    if (file) {
      await choose(page, file);
      await expect(verdict(page)).toContainText('What to do');
    }
    release();
    await readyOffline(page);
    orders.push(host.requests.map(({ path }) => path).filter((path) => path.endsWith('.bin')));
    await page.close();
    host.stop();
  }
  expect(orders[0][0]).toBe('models/detector/weights.bin');
  expect(orders).toEqual([orders[0], orders[0], orders[0]]);
});

test('no worker can reach a second server, on the first visit or later', async ({
  app,
  context,
}) => {
  const other = await startHost();
  for (const visit of ['first', 'second']) {
    await reportOf(app, program());
    await useRules(app, 'rule all_files { condition: true }');
    await expect(app.getByText('These rules are in use')).toBeVisible();
    await openLab(app);
    await button(app, /^Synthetic headers/).click();
    await expect(button(app, 'Run')).toBeEnabled();
    await app.getByRole('link', { name: 'Analyze', exact: true }).click();
    await reportOf(app, note);
    const workers = await workersOf(app, 5);
    expect(Object.keys(workers).sort()).toEqual(['detector', 'extract', 'family', 'lab', 'rules']);
    const names = await Promise.all(
      app.workers().map((worker) => worker.evaluate(() => self.name)),
    );
    expect(names).toContain('unpack');
    for (const sender of [app, ...app.workers()]) await sender.evaluate(callOut, other.url);
    expect(other.requests, `${visit} visit`).toEqual([]);
    await readyOffline(app);
    await app.reload();
  }
  // The same calls do arrive from a page that has no policy.
  const unbound = await context.newPage();
  await unbound.goto(new URL('sw.js', app.url()).href);
  await unbound.evaluate(callOut, other.url);
  expect(other.requests.map(({ method }) => method)).toContain('POST');
  other.stop();
});

test('the VirusTotal link says what it sends', async ({ app }) => {
  const { file } = await reportOf(app, note);
  await app.keyboard.press('Escape');
  await openTab(app, 'Details');
  await expect(app.getByRole('link', { name: 'VirusTotal' })).toHaveAttribute(
    'href',
    new RegExp(file.sha256),
  );
  await expect(app.getByText('This sends the SHA-256')).toBeVisible();
});

test('the first screen needs under 150 kB of gzipped script, none inline and none of tfjs', () => {
  const page = readFileSync(`${DIST}/site/index.html`, 'utf8');
  const scripts = [...page.matchAll(/(?:src|href)="\.\/([^"]+\.js)"/g)].map(([, path]) =>
    readFileSync(`${DIST}/site/${path}`),
  );
  expect(page.match(/<script(?![^>]* src=)/)).toBeNull();
  expect(scripts.length).toBeGreaterThan(0);
  expect(gzipSync(Buffer.concat(scripts)).length).toBeLessThan(150_000);
  expect(Buffer.concat(scripts).includes('registerBackend')).toBe(false);
});
