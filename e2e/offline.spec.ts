import { existsSync } from 'node:fs';
import { appendFile, cp } from 'node:fs/promises';
import { chromium } from 'playwright';
import { chromiumOptions } from '../scripts/browsers.ts';
import { buildSite } from '../scripts/build/site.ts';
import { button, expect, readyOffline, reportOf, saveData, test, verdict } from './support/app.ts';
import { ordinary, program } from './support/samples.ts';
import { DIST } from './support/tested-build.ts';

const downloaded = (host, ending) =>
  host.requests.map(({ path }) => path).filter((path) => path.endsWith(ending));

async function expectEveryModelToRun(page) {
  const report = await reportOf(page, program());
  expect(report.verdict.detection).not.toBeNull();
  expect(report.family.evidence.methods.length).toBeGreaterThan(3);
}

function damage(page, fragment) {
  return page.evaluate(async (fragment) => {
    const cache = await caches.open((await caches.keys())[0]);
    const keys = (await cache.keys()).filter(({ url }) => url.includes(fragment));
    await Promise.all(keys.map((key) => cache.put(key, new Response('damaged'))));
  }, fragment);
}

test('it is installable, and works after the server stops and the browser restarts', async ({
  host,
}) => {
  const open = async () => {
    const context = await chromium.launchPersistentContext(
      test.info().outputPath('profile'),
      chromiumOptions(),
    );
    const page = await context.newPage();
    await page.goto(host.url);
    await readyOffline(page);
    return page;
  };
  const first = await open();
  const devtools = await first.context().newCDPSession(first);
  expect(await devtools.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] });
  const { errors, data } = await devtools.send('Page.getAppManifest');
  expect(errors).toEqual([]);
  for (const { src } of JSON.parse(data).screenshots)
    expect((await fetch(host.url + src)).ok).toBe(true);
  await first.context().close();
  host.stop();

  const page = await open();
  await expectEveryModelToRun(page);
  for (const link of await page.getByRole('navigation').getByRole('link').all()) {
    await link.click();
    await expect(link).toHaveAttribute('aria-current', 'page');
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  }
  await page.context().close();
});

test('with Save-Data it asks before the large download, once', async ({ page, host }) => {
  await saveData(page);
  await page.goto(host.url);
  const { verdict, family } = await reportOf(page, program());
  expect(verdict.detection).not.toBeNull();
  expect(family.reason).toContain('Data Saver');
  const forVerdicts = ['detector', 'whole-file', 'whole-file-elf', 'whole-file-pdf'].map(
    (model) => `models/${model}/weights.bin`,
  );
  // They are fetched side by side, so their order is chance.
  expect(downloaded(host, '.bin').sort()).toEqual(
    forVerdicts.filter((path) => existsSync(`${DIST}/site/${path}`)).sort(),
  );
  await button(page, 'Download').click();
  await readyOffline(page);
  await expectEveryModelToRun(page);
  await page.reload();
  await readyOffline(page);
});

test('an interrupted download is reported, and resumes with the file that broke', async ({
  page,
  host,
}) => {
  host.cutOff = /mobilenet\/weights/;
  await page.goto(host.url);
  await expect(button(page, 'Try again')).toBeVisible();
  host.requests = [];
  expect((await reportOf(page, program())).family.reason).toContain('could not be downloaded');
  expect(downloaded(host, '.bin')).toEqual([]);
  host.cutOff = null;
  await button(page, 'Try again').click();
  await readyOffline(page);
  expect(downloaded(host, '.bin')).toEqual([
    'models/mobilenet/weights.bin',
    'models/resnet/weights.bin',
  ]);
  await expectEveryModelToRun(page);
});

test('a damaged cache is repaired online, and explained offline', async ({ app, host }) => {
  await readyOffline(app);
  for (const fragment of ['detector/weights', 'resnet/weights', '/assets/'])
    await damage(app, fragment);
  await app.reload();
  await readyOffline(app);
  await expectEveryModelToRun(app);

  host.stop();
  await damage(app, 'detector/weights');
  await app.reload();
  await expect(button(app, 'Try again')).toBeVisible();
  expect((await reportOf(app, ordinary)).verdict.level).toBe('not-assessed');
  await damage(app, 'index.html');
  await app.reload();
  await expect(app.getByText('saved copy of Bytelens is damaged')).toBeVisible();
});

test('with storage full it still works, says so, and recovers', async ({ page, context, host }) => {
  const devtools = await context.newCDPSession(page);
  const { origin } = new URL(host.url);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 8_000_000 });
  await page.goto(host.url);
  await expect(page.getByText('Storage is full')).toBeVisible();
  await expectEveryModelToRun(page);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin });
  await button(page, 'Try again').click();
  await readyOffline(page);
});

test('an update waits for the user, and fetches only what changed', async ({
  app,
  context,
  host,
}) => {
  await readyOffline(app);
  const [nextPublic, nextSite] = ['public', 'site'].map((name) => test.info().outputPath(name));
  await cp('public', nextPublic, { recursive: true });
  await appendFile(`${nextPublic}/models/family/manifest.json`, '\n');
  await buildSite(nextSite, nextPublic);
  const script = () => app.locator('script').getAttribute('src');
  const oldScript = await script();

  Object.assign(host, { folder: nextSite, requests: [] });
  await app.reload();
  await expectEveryModelToRun(app);
  await expect(app.getByText('A new version is ready')).toBeVisible();
  expect(await script()).toBe(oldScript);
  expect(
    host.requests.map(({ path }) => path).filter((path) => path.startsWith('models/')),
  ).toEqual(['models/family/manifest.json']);

  host.stop();
  const otherTab = await context.newPage();
  await otherTab.goto(host.url);
  await button(app, 'Reload and update').click();
  await expect(app.getByText('Close your other Bytelens tabs')).toBeVisible();
  await expect(verdict(app)).toContainText('What to do');
  await otherTab.close();
  await Promise.all([app.waitForEvent('load'), button(app, 'Reload and update').click()]);
  await readyOffline(app);
  expect(await script()).not.toBe(oldScript);
  await expectEveryModelToRun(app);
});

test('"Open with Bytelens" analyses the file', async ({ page, host }) => {
  await page.addInitScript(() => {
    const files = [{ getFile: async () => new File(['%PDF-1.7'], 'opened.exe') }];
    Object.defineProperty(window, 'launchQueue', {
      value: { setConsumer: (take) => take({ files }) },
    });
  });
  await page.goto(host.url);
  await expect(verdict(page)).toContainText('PDF document');
});
