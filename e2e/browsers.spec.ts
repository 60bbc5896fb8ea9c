import puppeteer from 'puppeteer-core';
import { findFirefox } from '../scripts/browsers.ts';
import { STARTS_A_PROGRAM, xmlDocument } from '../src/testing/documents.ts';
import { archiveFixture, plainZip } from '../src/testing/archives.ts';
import { bytelens, expect, onDisk, test } from './support/app.ts';
import { program, upload } from './support/samples.ts';

test('Firefox answers for a program, containers and a document, and is ready offline', async ({
  host,
}) => {
  test.skip(!findFirefox(), 'Firefox is not installed.');
  const path = await onDisk(program());
  const { verdict, family, file } = JSON.parse(bytelens('scan', path, '--json').stdout);
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath: findFirefox() });
  try {
    const page = await browser.newPage();
    await page.goto(host.url);
    const textOfAllTabs = () =>
      page.evaluate(async () => {
        let text = document.body.textContent;
        for (const tab of document.querySelectorAll('[role=tab]')) {
          tab.click();
          await new Promise((resolve) => setTimeout(resolve));
          text += document.body.textContent;
        }
        return text;
      });
    const expectFor = async (given, ...texts) => {
      await (await page.waitForSelector('input[type=file]')).uploadFile(given);
      for (const words of texts) await expect.poll(textOfAllTabs).toContain(words);
    };
    await expectFor(path, verdict.headline, file.sha256, family.reason, 'Ready for offline use');

    const macro = xmlDocument(STARTS_A_PROGRAM);
    for (const [name, bytes] of [
      ['letter.xml', macro],
      ['letters.zip', plainZip({ 'letter.xml': macro })],
      ['solid.7z', archiveFixture('solid.7z')],
    ]) {
      const given = await onDisk(upload(name, bytes));
      const { stdout } = bytelens('scan', given, '--json', '--no-family');
      const reports = stdout.trim().split('\n').map(JSON.parse);
      const outer = reports.find((report) => report.file.parent === null);
      expect(outer.gaps).toEqual([]);
      // Deeper files stay folded in the tree.
      const inside = reports
        .filter(({ file }) => file.parent === outer.file.name)
        .map(({ file }) => file.name.split('/').at(-1));
      await expectFor(given, outer.file.sha256, outer.verdict.headline, ...inside);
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
    await expect(page.getByText(`does not support ${name}`)).toBeVisible();
  });
}
