// Files inside files, lists, and the way back and forth among them.
import { createHash } from 'node:crypto';
import { buildSamples } from '../src/samples/samples.ts';
import { buildZip } from '../src/testing/build-zip.ts';
import {
  button,
  bytelens,
  choose,
  download,
  expect,
  onDisk,
  openExports,
  openTab,
  reportOf,
  test,
  useRules,
  verdict,
} from './support/app.ts';
import { largeProgram, note, program, sha256, upload } from './support/samples.ts';

test.use({ networks: false, serviceWorkers: 'block' });

const rows = (page) => page.getByRole('group', { name: 'Files', exact: true }).locator('tbody tr');
const heading = (page) => page.getByRole('heading', { level: 1 });
const notes = (count) =>
  Array.from({ length: count }, (_, i) => upload(`note-${i}.txt`, `Note ${i}`));
const disguised = async () =>
  upload(
    'a.zip',
    await buildZip({ 'invoice.pdf.exe': program().buffer, 'read me.txt': note.buffer }),
  );

test('a container answers in one banner, and its exports hold the file to blame', async ({
  app,
}) => {
  const report = await reportOf(app, await disguised());
  await expect(verdict(app).getByRole('heading', { level: 2 })).toHaveText(/invoice\.pdf\.exe/);
  await expect(rows(app)).toHaveCount(2);
  expect(report.children.map(({ file }) => file.name)).toContain(report.verdict.blame);
  for (const format of ['CSV', 'HTML']) {
    expect(String(await download(app, `Export ${format}`))).toContain(sha256(program()));
  }
});

test('a child opens as a report, and a flagged one is saved only under a password', async ({
  app,
}) => {
  await reportOf(app, await disguised());
  await button(app, 'Open the report on “invoice.pdf.exe”').click();
  await expect(heading(app)).toHaveText('a.zip/invoice.pdf.exe');
  await expect(button(app, 'See this program as a picture')).toBeVisible();
  const saved = await download(app, /^Save in a zip/);
  expect(saved.includes('invoice')).toBe(false);
  expect(saved.readUInt16LE(6) & 1, 'the flag for encryption').toBe(1);
  await onDisk(upload('saved.zip', saved));
  expect(bytelens('scan', 'saved.zip', '--csv', '--no-family').stdout).toContain(sha256(program()));

  await app.goBack();
  await button(app, 'read me.txt').click();
  expect(await download(app, 'Save this file')).toEqual(note.buffer);
});

test('Back and Forward restore each screen, and the history names no file', async ({ app }) => {
  await choose(app, [...notes(40), await disguised()]);
  await expect(app.getByText('All checked.')).toBeVisible();
  await app.getByLabel('Filter').fill('t');
  await button(app, 'note-39.txt').scrollIntoViewIfNeeded();
  const scrolled = await app.evaluate(() => scrollY);
  await button(app, 'note-39.txt').click();
  await openTab(app, 'Details');
  await app.locator('summary', { hasText: 'Strings' }).click();
  await expect(app.getByLabel('Search the strings')).toBeVisible();
  expect(
    await app.evaluate(() => JSON.stringify([location.href, document.title, history.state])),
  ).not.toContain('note');

  await app.goBack();
  await expect(button(app, 'note-39.txt')).toBeFocused();
  await expect(app.getByLabel('Filter')).toHaveValue('t');
  expect([scrolled > 0, await app.evaluate(() => scrollY)]).toEqual([true, scrolled]);
  await app.goBack();
  await expect(app.getByText('Drop a file anywhere')).toBeVisible();
  await app.goForward();
  await app.goForward();
  await expect(heading(app)).toHaveText('note-39.txt');
  await expect(app.getByLabel('Search the strings')).toBeVisible();

  await choose(app, notes(2));
  await expect(app.getByLabel('Filter')).toHaveValue('');
});

test('a list is one Tab stop, filters by any hash, and exports what it shows', async ({ app }) => {
  await choose(app, [...notes(9), program()]);
  await expect(app.getByText('All checked.')).toBeVisible();
  const list = app.getByRole('group', { name: 'Files', exact: true });
  await list.focus();
  for (const key of ['End', 'ArrowUp']) await app.keyboard.press(key);
  await expect(rows(app).nth(8).getByRole('button')).toBeFocused();
  await app.keyboard.press('Tab');
  await expect(list.locator(':focus')).toHaveCount(0);

  await app
    .getByLabel('Filter')
    .fill(createHash('md5').update('Note 4').digest('hex').toUpperCase());
  await expect(rows(app)).toHaveText([/note-4/]);
  expect(JSON.parse(await download(app, 'Export JSON'))).toHaveLength(1);
  expect(String(await download(app, 'Export HTML'))).toContain('contains only 1 of 10 files');
});

test('a stopped list keeps its results, counts the rest, and continues', async ({ app }) => {
  await choose(app, [await onDisk(note), await largeProgram()]);
  await expect(rows(app)).toHaveCount(1);
  await button(app, 'Stop').click();
  await expect(app.getByText('Stopped early: 1 file not checked.')).toBeVisible();
  expect(JSON.parse(await download(app, 'Export JSON')).at(-1).gaps[0].code).toBe('stopped');
  await button(app, 'Continue').click();
  await expect(app.getByText('1 of 2')).toBeVisible();
  await expect(rows(app)).toHaveCount(1);
});

test('two passwords open a zip in a zip', async ({ app }) => {
  const inner = await buildZip({ 'notes.txt': note.buffer }, { password: 'second' });
  await choose(app, upload('a.zip', await buildZip({ 'in.zip': inner }, { password: 'first' })));
  for (const password of ['first', 'second']) {
    await expect(button(app, 'Export')).toBeEnabled();
    await app.getByLabel('Password').fill(password);
    await button(app, 'Unlock').click();
    await expect(app.getByRole('heading', { name: '2 files inside' })).toBeVisible();
    if (password === 'first') await expect(app.getByText('That password worked')).toBeVisible();
  }
  await expect(app.getByLabel('Password')).toHaveCount(0);
  await expect(verdict(app)).toContainText('No signs');
});

test('a list leads with a malware-like file', async ({ app }) => {
  const { fileName, bytes } = buildSamples().find(({ id }) => id === 'packed');
  await choose(app, [note, upload(fileName, bytes)]);
  await expect(verdict(app)).toContainText(/Malware-like.*packed-sample\.exe/);
  await button(app, 'Malware-like: 1').click();
  await expect(rows(app)).toHaveText([/packed-sample\.exe/]);
});

test('a list answers also where nothing is flagged', async ({ app }) => {
  await choose(app, notes(2));
  await expect(verdict(app)).toContainText('None of these 2 files can run');
  await choose(app, [note, upload('a.zip', await buildZip({ 'a.txt': note.buffer }))]);
  await expect(verdict(app)).toContainText('No signs of malware in these 2 files');
  await expect(heading(app)).toHaveText('2 files, with 1 inside');
  await choose(app, [note, upload('a.lua', 'print(1)')]);
  await expect(verdict(app)).toContainText('could not assess 1 of these 2 files');
});

test('a list keeps its ticks through a new check, and is found again from another view', async ({
  app,
}) => {
  await choose(app, [program(), await disguised()]);
  await expect(app.getByText('All checked.')).toBeVisible();
  await app.getByLabel('Select tool.exe').check();
  await button(app, "Open that file's report").click();
  await useRules(app, 'rule every { condition: true }');
  await expect(app.getByText('These rules are in use')).toBeVisible();
  await app.getByRole('link', { name: 'Analyze', exact: true }).click();
  await button(app, '← Back to the list').click();
  await expect(verdict(app)).toContainText('2 of these 2 files need your attention');
  await expect(app.getByLabel('Select tool.exe')).toBeChecked();
});

test('a doubt leads to the checksum field, and a match changes the advice', async ({ app }) => {
  const arm = program('arm.exe', { wide: true, fields: { Machine: 0xaa64 } });
  await reportOf(app, arm);
  await button(app, 'Compare a checksum').click();
  await app.keyboard.insertText(sha256(arm));
  await expect(verdict(app)).toContainText('The checksum matches');
  await expect(button(app, 'Compare a checksum')).toHaveCount(0);
});

test('an offset brings its byte into view at the first click, also on a phone', async ({ app }) => {
  await app.setViewportSize({ width: 390, height: 700 });
  await reportOf(app, program());
  await openTab(app, 'Details');
  await app.locator('summary', { hasText: 'Sections' }).click();
  await app.getByRole('group', { name: 'Sections' }).getByRole('button').last().click();
  await expect(app.locator('.hex mark').first()).toBeInViewport();
  await expect(app.locator('.hex')).toBeFocused();
  await app.locator('summary', { hasText: 'Strings' }).click();
  await expect(app.locator('.strings tbody tr').first()).toBeVisible();
  for (const view of ['.hex', '.strings .table']) {
    expect(await app.locator(view).evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  }
});

test('searching on is offered only once every string found is shown', async ({ app }) => {
  await reportOf(
    app,
    upload('many.txt', Array.from({ length: 1100 }, (_, i) => `string ${i}\n`).join('')),
  );
  await app.keyboard.press('Escape');
  await openTab(app, 'Details');
  await app.locator('summary', { hasText: 'Strings' }).click();
  for (let page = 0; page < 4; page++) {
    await expect(button(app, /^Show more/)).toBeVisible();
    await expect(button(app, /^Search on/)).toHaveCount(0);
    await button(app, /^Show more/).click();
  }
  await button(app, /^Search on/).click();
  await expect(app.locator('.strings tbody tr').first()).toContainText('string 1000');
});

test('a SHA-512 is compared in the page, and a ticket is copied', async ({ app, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await reportOf(app, program());
  await app.keyboard.press('Escape');
  await app
    .getByLabel('Paste the checksum')
    .fill(createHash('sha512').update(program().buffer).digest('hex'));
  await expect(app.locator('.checksum-result')).toContainText('The SHA-512 checksum matches');
  await openExports(app);
  await button(app, 'Copy for a ticket').click();
  await expect(button(app, 'Copied')).toBeVisible();
  expect(await app.evaluate(() => navigator.clipboard.readText())).toContain(sha256(program()));
});
