import AxeBuilder from '@axe-core/playwright';
import { choose, expect, openTab, readyOffline, reportOf, test } from './support/app.ts';
import { trainDetector } from './support/lab.ts';
import { FIXTURES } from '../src/testing/fixtures.ts';
import { note, program, upload } from './support/samples.ts';

async function check(page) {
  for (const [colorScheme, width] of [
    ['light', 1280],
    ['dark', 360],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
}

test('axe finds nothing and nothing overflows, light and dark, wide and narrow', async ({
  app,
}) => {
  test.setTimeout(300_000);
  await readyOffline(app);
  await check(app);
  await reportOf(app, program(`${'a-long-name-'.repeat(9)}.exe`));
  await check(app);
  await app.keyboard.press('Escape');
  for (const tab of ['Pictures', 'Details']) {
    await openTab(app, tab);
    for (const summary of await app.locator('[role=tabpanel] summary:visible').elementHandles())
      await summary.click();
    await check(app);
  }
  await app.getByLabel('Paste the checksum').fill('0'.repeat(64));
  await check(app);
  for (const [name, build] of [
    ['a.lnk', FIXTURES.scripts['a.lnk']],
    ['a.eml', FIXTURES.links['link.eml']],
  ]) {
    await choose(app, upload(name, build()));
    await expect(app.locator('.code, .preview').first()).toBeVisible();
    await check(app);
  }
  await choose(app, [program(), note]);
  for (const name of ['tool.exe', note.name]) await app.getByLabel(`Select ${name}`).check();
  await expect(app.getByText('Imports only here').first()).toBeVisible();
  await check(app);
  for (const name of ['Privacy', 'Rules', 'Library', 'Tour']) {
    await app.getByRole('navigation').getByRole('link', { name, exact: true }).click();
    await check(app);
  }
  await trainDetector(app);
  await check(app);
});

test('the keyboard alone chooses a file, and focus moves to the result', async ({ app }) => {
  const chooser = app.waitForEvent('filechooser');
  const input = app.locator('input[type=file]');
  for (let tabs = 0; tabs < 9 && !(await input.evaluate((e) => e.matches(':focus'))); tabs++) {
    await app.keyboard.press('Tab');
  }
  await app.keyboard.press('Enter');
  await (await chooser).setFiles(program());
  await expect(app.getByRole('heading', { name: 'tool.exe' })).toBeFocused();
});
