import { appendFile, rm } from 'node:fs/promises';
import {
  bytelens,
  choose,
  expect,
  onDisk,
  openTab,
  reportOf,
  test,
  verdict,
} from './support/app.ts';
import { largeProgram, note, program, sha256, upload } from './support/samples.ts';

test.use({ networks: false, serviceWorkers: 'block' });

test.describe('with the image networks', () => {
  test.use({ networks: true });

  test('the page and the command line give the same report', async ({ app }) => {
    for (const file of [program(), program('wide.dll', { wide: true }), note]) {
      const report = await reportOf(app, await onDisk(file));
      expect(report.file.sha256).toBe(sha256(file));
      expect(report).toEqual(JSON.parse(bytelens('scan', file.name, '--json').stdout));
      await expect(verdict(app)).toContainText(report.verdict.headline);
      await expect(app.locator('main')).not.toContainText(/\bsafe\b/i);
    }
  });

  test('a program gets a score, a family answer and details, with error rates a click away', async ({
    app,
  }) => {
    const { verdict, family } = await reportOf(app, program());
    await app.keyboard.press('Escape');
    expect(verdict.score).toBeGreaterThan(0);
    await expect(app.getByRole('status')).not.toContainText('%');
    await app.getByText('How reliable is this?').click();
    await expect(app.getByRole('status')).toContainText('%');
    await openTab(app, 'Pictures');
    await app.getByText("Each method's top three").click();
    const rows = app.getByRole('region', { name: 'Family resemblance' }).locator('tbody tr');
    // The six methods whose networks have no vote run only now.
    await expect(rows).toHaveCount(family.evidence.methods.length + 6);
    await expect(app.getByText(/^Its closest class is/)).toHaveCount(4);
    await openTab(app, 'Details');
    await app.locator('summary', { hasText: 'Exports' }).click();
    await expect(app.getByText('<img src=x onerror=alert(1)>')).toBeVisible();
  });
});

test('a file can be dropped or pasted', async ({ app }) => {
  for (const type of ['drop', 'paste']) {
    await app.evaluate((type) => {
      const data = new DataTransfer();
      data.items.add(new File(['%PDF-1.7'], `${type}\u202efdp.exe`));
      const init = { dataTransfer: data, clipboardData: data, bubbles: true };
      document.body.dispatchEvent(new (type === 'drop' ? DragEvent : ClipboardEvent)(type, init));
    }, type);
    await expect(app.getByRole('heading', { level: 1 })).toHaveText(`${type}\\u202efdp.exe`);
    await expect(app.getByText(/^PDF document · /)).toBeVisible();
  }
});

test('empty and cut files get their own message', async ({ app }) => {
  await choose(app, upload('empty.exe', []));
  await expect(verdict(app)).toContainText('This file is empty');
  await choose(app, upload('cut.exe', program().buffer.subarray(0, 50_000)));
  await expect(verdict(app)).toContainText(
    /missing at the end \(the file is truncated\)\. This happens when a download is interrupted/,
  );
  await expect(verdict(app)).not.toContainText('No signs');
});

for (const [what, spoil] of Object.entries({ changes: (p) => appendFile(p, 'x'), vanishes: rm })) {
  test(`a file that ${what} while being read loses its verdict`, async ({ app }) => {
    const path = await largeProgram();
    await choose(app, path);
    await expect(app.getByText('Reading the whole file')).toBeVisible();
    await spoil(path);
    await expect(verdict(app)).toContainText('could not be checked');
    await expect(verdict(app)).toContainText('Not assessed');
  });
}

test('a large file gets its verdict before the pass ends, and can be cancelled', async ({
  app,
}) => {
  await choose(app, await largeProgram());
  await expect(verdict(app)).toContainText('What to do');
  await expect(verdict(app)).toContainText('Provisional');
  await expect(verdict(app)).not.toContainText('No signs');
  await expect(app.getByRole('button', { name: 'Export' })).toBeDisabled();
  await app.getByRole('button', { name: 'Cancel' }).click();
  await expect(verdict(app)).toBeEmpty();
  await app.goBack();
  await expect(verdict(app)).toContainText('stopped');
  await app.getByRole('button', { name: 'Continue' }).press('Enter');
  await expect(app.getByRole('button', { name: 'Cancel' })).toBeFocused();
  expect((await reportOf(app, note)).file.sha256).toBe(sha256(note));
});

test('a checksum mismatch leads the page', async ({ app }) => {
  await choose(app, program());
  const field = app.getByLabel('Paste the checksum');
  await field.fill(`SHA256: ${sha256(program()).toUpperCase()}`);
  await expect(app.locator('.checksum-result')).toContainText('The SHA-256 checksum matches');
  await field.fill(sha256(note));
  await expect(verdict(app).getByRole('heading').first()).toHaveText('The checksum does not match');
  await choose(app, program('other.exe'));
  await expect(field).toBeEmpty();
  await reportOf(app, note);
  await expect(field).toHaveCount(0);
});

test('text pasted into a field beside a picture of it keeps the report', async ({ app }) => {
  await choose(app, program());
  await app.getByLabel('Paste the checksum').evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', '0'.repeat(64));
    clipboardData.items.add(new File(['picture'], 'image.png'));
    field.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  await app.getByLabel('Paste the checksum').fill(sha256(program()));
  await expect(app.locator('.checksum-result')).toContainText('The SHA-256 checksum matches');
  await expect(app.getByRole('heading', { level: 1 })).toHaveText(program().name);
});

test('showing a listing pins no bar to the page', async ({ app }) => {
  await app.getByRole('link', { name: 'Privacy', exact: true }).click();
  await app.getByText('Show the rule').click();
  const after = await app
    .locator('.listing')
    .evaluate((code) => getComputedStyle(code, '::after').content);
  expect(after).toBe('none');
});

test('the picture gives the offset and section, by pointer and by keyboard', async ({ app }) => {
  await choose(app, program());
  await app.getByRole('button', { name: 'See this program as a picture' }).click();
  const picture = app.getByRole('region', { name: 'as a picture' }).getByRole('slider');
  await picture.hover();
  await expect(app.getByText(/^Offset 0x13[\dA-F]{3}, in section \.text$/)).toBeVisible();
  await picture.press('Home');
  await expect(picture).toHaveAttribute('aria-valuetext', 'Offset 0x0, in the headers');
});
