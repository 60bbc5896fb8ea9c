// One file's report: its first screen, its tabs, and pasted text.
import { buildZip } from '../src/testing/build-zip.ts';
import { binaryDocument, STARTS_A_PROGRAM, vbaProject } from '../src/testing/documents.ts';
import { FIXTURES } from '../src/testing/fixtures.ts';
import { mailWith } from '../src/testing/links.ts';
import { button, choose, expect, openTab, test, verdict } from './support/app.ts';
import { note, program, upload } from './support/samples.ts';

test.use({ networks: false, serviceWorkers: 'block' });

const tabs = (page) => page.getByRole('tab');
const heading = (page) => page.getByRole('heading', { level: 1 });

async function mailWithShortcut() {
  const zip = await buildZip({ 'Scan.lnk': FIXTURES.scripts['a.lnk'](), 'notes.txt': note.buffer });
  const body =
    'See <a href="https://other.invalid/a">the scan</a>.<img src="https://other.invalid/b">';
  return upload('a.eml', mailWith(body, { attachments: { 'Scan.zip': zip } }));
}

test('a phone’s first screen has the answer, the chain and what to do', async ({ app }) => {
  await app.setViewportSize({ width: 390, height: 844 });
  await choose(app, await mailWithShortcut());
  await expect(button(app, 'Export')).toBeEnabled();
  const chain = app.getByRole('list', { name: 'The way to the harm' }).getByRole('listitem');
  await expect(chain).toContainText([
    'e-mail',
    'Scan.zip',
    'Scan.lnk',
    'command',
    'stage[.]invalid',
  ]);
  expect(
    await app.getByRole('list', { name: 'Why' }).getByRole('listitem').count(),
  ).toBeLessThanOrEqual(3);
  await expect(app.getByText('Do not open the attachments')).toBeInViewport({ ratio: 1 });

  await expect(tabs(app)).toHaveText(['Contents', 'Links', 'Details']);
  await expect(app.locator('.preview')).toHaveText('See the scangoes to other[.]invalid.');
  await expect(app.locator('main img, main a[href*=invalid]')).toHaveCount(0);
  await openTab(app, 'Links');
  await button(app, 'Open the report on “Scan.lnk”').click();
  await expect(app.getByRole('group', { name: /^decoded layer/ })).toContainText(
    'https://stage.invalid/a',
  );
  await app.goBack();
  await expect(app.getByRole('tab', { selected: true })).toHaveText('Links');
});

test('a macro is shown as written, with its flagged line and no picture', async ({ app }) => {
  await choose(app, upload('a.doc', binaryDocument('', { Macros: vbaProject(STARTS_A_PROGRAM) })));
  await expect(app.locator('.code [data-flagged]')).toHaveText('Shell "sample.invalid"');
  await expect(app.locator('.code [data-flagged]')).toHaveAttribute('data-line', /\d/);
  await expect(tabs(app).filter({ hasText: 'Pictures' })).toHaveCount(0);
});

test('a selection is decoded twice, and each result is a child', async ({ app }) => {
  const masked = Buffer.from('Hello from inside').map((byte) => byte ^ 0x9f);
  await choose(app, upload('a.ps1', `$data = '${masked.toString('base64')}'`));
  await app.locator('.code [data-style=string]').selectText();
  await button(app, 'Hex').click();
  await expect(app.getByText('The selection is not hex')).toBeVisible();
  await button(app, 'Base 64').click();
  await expect(heading(app)).toHaveText('a.ps1/after Base 64');
  await openTab(app, 'Details');
  await app.locator('summary', { hasText: 'Hex view' }).click();
  await button(app, 'Select to the end').click();
  await app.getByLabel('XOR key').fill('0x9F');
  await button(app, 'XOR').click();
  await expect(app.locator('.preview')).toHaveText('Hello from inside');
  await button(app, '← Back to the file that contains it').click();
  await expect(heading(app)).toHaveText('a.ps1/after Base 64');
});

test('text is checked from the box, and when it is pasted anywhere', async ({ app }) => {
  await app.getByLabel('Or paste a link').fill('https://paypal.com.other.invalid/');
  await button(app, 'Check this text').click();
  await expect(verdict(app)).toContainText('This link is misleading');
  await app.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'mshta https://stage.invalid/a');
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  await expect(verdict(app)).toContainText('No real website asks you');
  for (const name of ['Bytelens', 'Analyze']) {
    await app.getByRole('link', { name, exact: true }).click();
    await expect(app.getByText('Drop a file anywhere')).toBeVisible();
    await app.goBack();
  }
});

test('a list is a tree that is open on the way to flagged files, and Back finds the same row', async ({
  app,
}) => {
  const plain = upload('plain.zip', await buildZip({ 'inner.txt': note.buffer }));
  const more = Array.from({ length: 20 }, (_, i) => upload(`${i}.txt`, `Note ${i}`));
  await choose(app, [await mailWithShortcut(), plain, program(), program('copy.exe'), ...more]);
  await expect(app.getByText('All checked.')).toBeVisible();
  await expect(button(app, 'Scan.lnk')).toBeVisible();
  await expect(button(app, 'inner.txt')).toHaveCount(0);
  await button(app, '1 file inside plain.zip').click();
  await expect(button(app, 'inner.txt')).toBeVisible();

  for (const name of ['tool.exe', 'copy.exe']) await app.getByLabel(`Select ${name}`).check();
  await expect(app.getByText('Imports only here').first()).toBeVisible();
  const row = button(app, '19.txt');
  await row.scrollIntoViewIfNeeded();
  const before = await row.boundingBox();
  await row.click();
  await app.goBack();
  await expect(row).toBeFocused();
  expect(await row.boundingBox()).toEqual(before);

  await app.getByLabel('Filter').fill('hxxps://stage[.]invalid');
  await expect(button(app, 'a.eml/Scan.zip/Scan.lnk')).toBeVisible();
});

test('a section past the end of a cut file leads nowhere, and has no entropy', async ({ app }) => {
  await choose(app, upload('cut.exe', program().buffer.subarray(0, 50_000)));
  await openTab(app, 'Details');
  await app.locator('summary', { hasText: 'Sections' }).click();
  await expect(app.getByRole('row', { name: /\.data/ })).toHaveText(/past the end.*missing$/);
});
