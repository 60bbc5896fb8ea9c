import { mkdir, writeFile } from 'node:fs/promises';
import { ascii } from '../src/samples/writer/build-pe.ts';
import { buildZip } from '../src/testing/build-zip.ts';
import {
  button,
  bytelens,
  choose,
  download,
  expect,
  giveFiles,
  useRules,
  onDisk,
  openTab,
  reportOf,
  test,
  verdict,
} from './support/app.ts';
import { note, program, upload } from './support/samples.ts';

test.use({ networks: false, serviceWorkers: 'block' });

const HOSTILE = '=1+1<img src=x onerror=alert(1)>\u202efdp.exe';
const RULE = 'rule diary { strings: $a = "Dear diary" condition: $a }';
const SLOW_RULE =
  'rule slow { condition: filesize > 100 and for all i in (0..9999999) : (for all j in (0..9999999) : (i + j >= 0)) }';

const rows = (page) => page.getByRole('group', { name: 'Files', exact: true }).locator('tbody tr');
const lead = (page) => verdict(page).getByRole('heading').first();

test('the samples are analysed for real, and a broken signature leads the page', async ({
  app,
}) => {
  const found = [];
  for (let sample = 0; sample < 4; sample++) {
    await app.reload();
    await app.locator('.samples button').nth(sample).click();
    const report = JSON.parse(await download(app, 'Export JSON'));
    found.push([report.verdict.level, report.signature.status, report.signature.trusted]);
  }
  expect(found).toEqual([
    ['no-signs', 'none', false],
    [expect.stringMatching(/suspicious|malware-like/), 'none', false],
    ['no-signs', 'intact', false],
    ['suspicious', 'broken', false],
  ]);
  await expect(lead(app)).toHaveText('The digital signature is not valid');
  await openTab(app, 'Details');
  await app.locator('summary', { hasText: 'Signature' }).click();
  await expect(app.getByText('cannot check whether a certificate has been revoked')).toBeVisible();
});

test('the hex view is linked with sections, strings and the picture', async ({ app }) => {
  await reportOf(app, program());
  await openTab(app, 'Details');
  await app.locator('summary', { hasText: 'Strings' }).click();
  await app.getByLabel('Search the strings').fill('exitproc');
  const strings = app.getByRole('group', { name: 'Strings' }).locator('tbody tr');
  await expect(strings).toHaveCount(1);
  await strings.getByRole('button').click();
  await expect
    .poll(async () => (await app.locator('.hex-bytes mark').allTextContents()).join(''))
    .toContain('45 78 69 74');

  const picture = app.getByRole('region', { name: 'as a picture' }).getByRole('slider');
  await openTab(app, 'Pictures');
  await picture.click();
  await expect(app.getByRole('region', { name: 'Bytes and strings' })).toContainText(
    'in section .text',
  );
  await app.getByLabel('Go to a hexadecimal offset').fill('0x20000');
  await app.keyboard.press('Enter');
  await app.locator('summary', { hasText: 'Sections' }).click();
  await expect(app.locator('tr:has([aria-current=true])')).toContainText('.data');
  await openTab(app, 'Pictures');
  await expect(picture).toHaveAttribute('aria-valuetext', 'Offset 0x20000, in section .data');
});

test('many files fill a table that sorts, filters, compares and opens', async ({ app }) => {
  const variant = program('variant.exe');
  variant.buffer.fill(1, 5000, 5200);
  await choose(app, [program(), note, variant, upload('empty', []), program('invoice.pdf')]);
  await expect(app.getByText('All checked.')).toBeVisible();
  await expect(verdict(app)).toContainText('invoice.pdf: The name of this file is misleading');
  await expect(rows(app).first()).toContainText('The name of this file is misleading');
  await button(app, 'Size').click();
  await expect(rows(app).last()).toContainText('empty');

  await app.getByLabel('Select tool.exe').check();
  const similar = app.getByRole('region', { name: 'Similar files' }).locator('tbody tr');
  await expect(similar).toHaveText([/invoice\.pdf.*files are identical/, /variant\.exe.*alike/]);
  await similar.last().getByRole('button').click();
  await expect(app.getByRole('region', { name: 'Comparison' })).toContainText('Imphash the same');

  await app.getByLabel('Filter').fill('NOTES');
  await expect(rows(app)).toHaveCount(1);
  await button(app, 'notes.txt').click();
  await expect(verdict(app)).toContainText('This is plain text');
  await app.getByText('Back to the list').click();
  await expect(rows(app)).toHaveCount(1);
});

test('a folder is walked, and a nested zip opens with its password', async ({ app }) => {
  const inner = await buildZip(
    { 'tool.exe': program().buffer },
    { password: 'infected', zipCrypto: true },
  );
  const zip = await buildZip({ 'inner.zip': inner }, { password: 'secret' });
  const folder = test.info().outputPath('folder');
  await mkdir(`${folder}/deep`, { recursive: true });
  await Promise.all([writeFile(`${folder}/deep/a.zip`, zip), writeFile(`${folder}/b.txt`, 'b')]);
  await giveFiles(app, 'a folder', folder);
  await app.getByLabel('Password').fill('secret');
  await button(app, 'Unlock').click();
  await expect(app.getByText('2 files, with 2 inside')).toBeVisible();

  const name = 'folder/deep/a.zip/inner.zip/tool.exe';
  await app.getByLabel('Filter').fill(name);
  await button(app, name).click();
  await expect(app.getByRole('heading', { name })).toBeVisible();
  const report = JSON.parse(await download(app, 'Export JSON'));
  const printed = bytelens('scan', 'folder', '--json', '--no-family', '--password', 'secret')
    .stdout.trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .find(({ file }) => file.name === name);
  expect({ ...printed, family: null }).toEqual({ ...report, family: null });
});

test('hostile names stay inert in every export', async ({ app, context }) => {
  await choose(app, [program(HOSTILE), note]);
  expect(JSON.parse(await download(app, 'Export JSON'))[0].file.name).toBe(HOSTILE);
  expect(String(await download(app, 'Export CSV'))).toContain(
    '\n"\'=1+1<img src=x onerror=alert(1)>\\u202efdp.exe"',
  );
  const page = await context.newPage();
  await page.setContent(String(await download(app, 'Export HTML')));
  await expect(page.getByRole('heading', { level: 2 }).first()).toHaveText(
    HOSTILE.replace('\u202e', '\\u202e'),
  );
  await expect(page.locator('img, script, a')).toHaveCount(0);
});

test('rules report errors by line, and a match leads the page and sets the exit code', async ({
  app,
}) => {
  await useRules(app, 'rule a {\n condition: nope }');
  await expect(app.getByText(/^Line 2: unknown identifier/)).toBeVisible();
  await useRules(app, RULE);
  await app.getByRole('link', { name: 'Go to Analyze' }).click();
  const report = await reportOf(app, await onDisk(note));
  await expect(lead(app)).toHaveText('This file matches 1 of your rules');

  await onDisk(upload('my.yar', ascii(RULE)));
  const { stdout, status } = bytelens('scan', note.name, '--rules', 'my.yar', '--json');
  expect([JSON.parse(stdout), status]).toEqual([report, 6]);
  expect(bytelens('scan', note.name, '--rules', note.name)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Line 1'),
  });
});

test('a slow rule is stopped, and the next file is matched', async ({ app }) => {
  await useRules(app, `${RULE}\n${SLOW_RULE}`);
  await app.getByRole('link', { name: 'Go to Analyze' }).click();
  await choose(app, [note, upload('short.txt', ascii('Dear diary'))]);
  await expect(rows(app)).toHaveText([
    /matches 1 of your rules.*diary/,
    /stopped after 10 seconds/,
  ]);
  await expect(app.getByText('1 file not fully checked.')).toBeVisible();
  await expect(button(app, 'Suspicious: 1')).toBeVisible();
});
