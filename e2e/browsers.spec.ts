import puppeteer from 'puppeteer-core';
import { findFirefox } from '../scripts/browsers.ts';
import { bytelens, expect, onDisk, test } from './support/app.ts';
import { program } from './support/samples.ts';

test('Firefox gives the verdict and the family answer, and is ready offline', async ({ host }) => {
  test.skip(!findFirefox(), 'Firefox is not installed.');
  const path = await onDisk(program());
  const { verdict, family, file } = JSON.parse(bytelens('scan', path, '--json').stdout);
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath: findFirefox() });
  try {
    const page = await browser.newPage();
    await page.goto(host.url);
    await (await page.waitForSelector('input[type=file]')).uploadFile(path);
    for (const words of [verdict.headline, file.sha256, family.reason, 'Ready for offline use']) {
      await expect.poll(() => page.evaluate(() => document.body.textContent)).toContain(words);
    }
  } finally {
    await browser.close();
  }
});

for (const [global, name] of [
  ['WebAssembly', 'WebAssembly'],
  ['Worker', 'Web Workers'],
]) {
  test(`a browser without ${name} is told so`, async ({ page, host }) => {
    await page.addInitScript((global) => delete window[global], global);
    await page.goto(host.url);
    await expect(page.getByText(`It lacks ${name}`)).toBeVisible();
  });
}
