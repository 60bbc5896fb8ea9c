import { spawnSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { test as base, expect } from 'playwright/test';
import { startHost } from './host.ts';
import { DIST } from './tested-build.ts';

export { expect };
export const CLI = resolve(DIST, 'cli/bytelens.js');

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright requires the pattern.
  host: async ({}, use) => {
    const host = await startHost();
    await use(host);
    host.stop();
  },
  /** The page, open at the app. An uncaught error in it fails the test. */
  app: async ({ page, host, networks }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    if (!networks) await saveData(page);
    await page.goto(host.url);
    await use(page);
    expect(errors).toEqual([]);
  },
  /** Loading the image networks takes most of a short test's time. */
  networks: [true, { option: true }],
});

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const verdict = (page) => page.getByRole('status');
export const choose = (page, file) => page.locator('input[type=file]').setInputFiles(file);
export const readyOffline = (page) => expect(page.getByText('Ready for offline use')).toBeVisible();

/** Keeps the image networks from being downloaded. */
export const saveData = (page) =>
  page.addInitScript(() =>
    Object.defineProperty(navigator.connection, 'saveData', { value: true }),
  );

export async function giveFiles(page, name, files) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name }).click();
  await (await chooser).setFiles(files);
}

export const openTab = (page, name) => page.getByRole('tab', { name }).click();

export async function openExports(page, timeout) {
  const menu = button(page, 'Export');
  await menu.click({ trial: true, timeout });
  if ((await menu.getAttribute('aria-expanded')) === 'false') await menu.click();
}

export async function download(page, name, timeout = 60_000) {
  const isOfReport = /^Export (JSON|CSV|HTML)$|Save (this|in)/.test(String(name));
  if (isOfReport && !page.url().endsWith('#lab')) await openExports(page, timeout);
  const [saved] = await Promise.all([
    page.waitForEvent('download', { timeout }),
    button(page, name).first().click({ timeout }),
  ]);
  return readFile(await saved.path());
}

export async function reportOf(page, file, timeout) {
  await choose(page, file);
  // An export does not wait long for the image networks.
  await openExports(page, timeout);
  await expect(page.locator('main progress:not(.reading-code *)')).toHaveCount(0, { timeout });
  return JSON.parse(await download(page, 'Export JSON', timeout));
}

export async function useRules(page, text) {
  await page.getByRole('link', { name: 'Rules', exact: true }).click();
  await page.getByLabel('Type or paste rules').fill(text);
  await button(page, 'Use these rules').click();
}

/** Saves an upload in the test's own folder, and returns its path. */
export async function onDisk({ name, buffer }) {
  const path = test.info().outputPath(name);
  await writeFile(path, buffer);
  return path;
}

/** Runs the built command line in the test's own folder. */
export function bytelens(...args) {
  const options = { cwd: test.info().outputPath(), encoding: 'utf8', maxBuffer: 2 ** 28 };
  return spawnSync(process.execPath, [CLI, ...args], options);
}

/**
 * The page's workers by name, once all have started. Left out are that of the packs, which starts
 * last, 7-Zip's, which each extract worker starts for itself, and the one that reads a program's code.
 */
export async function workersOf(page, count = 3) {
  let named;
  const started = async () => {
    // A worker may end while it is being asked.
    const names = page
      .workers()
      .map(async (one) => [await one.evaluate(() => self.name).catch(() => null), one]);
    named = (await Promise.all(names)).filter(
      ([name]) => ![null, 'packs', 'unpack', 'code'].includes(name),
    );
    return named.length;
  };
  await expect.poll(started).toBe(count);
  return Object.fromEntries(named);
}

/** Runs `source` in each of the app's workers before their own code, from the next page load on. */
export const prependToWorkers = (page, source) =>
  page.addInitScript((first) => {
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) =>
      createObjectURL(blob.type === 'text/javascript' ? new Blob([first, blob], blob) : blob);
  }, source);
