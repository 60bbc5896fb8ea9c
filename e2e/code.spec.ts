// A program's code in the page and on the command line.
import { compiledFixture } from '../src/testing/compiled.ts';
import { bytelens, choose, expect, onDisk, test } from './support/app.ts';
import { upload } from './support/samples.ts';

test.use({ networks: false, serviceWorkers: 'block' });

const panel = (page) => page.getByRole('region', { name: 'What its code does' });

test('a capability and a string each lead to the marked line of a function', async ({ app }) => {
  const file = upload('a.exe', compiledFixture('x64.exe'));
  const { code } = JSON.parse(
    bytelens('scan', '--code', '--json', '--no-family', await onDisk(file)).stdout,
  );
  // Mandiant's rule has the first name, and our stand-in for builds without theirs has the second.
  const { rule, addresses } = code.capabilities.find((one) => /^delete file$|thunk/.test(one.rule));
  await choose(app, file);
  await panel(app)
    .getByText('Also found in many')
    .or(panel(app).getByText('Where the program starts'))
    .first()
    .click();
  await panel(app)
    .getByText(new RegExp(`^${rule}`, 'i'))
    .click();
  const listing = panel(app).getByRole('group', {
    name: new RegExp(addresses[0].toString(16), 'i'),
  });
  await expect(listing.locator('[data-flagged]')).toContainText(['kernel32.DeleteFileA']);

  await panel(app).getByRole('searchbox').fill('tulips');
  await panel(app).getByText('“red tulips”').click();
  await expect(
    panel(app).getByRole('group', { name: 'choose' }).locator('[data-flagged]'),
  ).toContainText('red tulips');
  await panel(app).getByText('Strings that the code builds').click();
  await expect(panel(app).getByText('They include hxxps://a[.]invalid/aa')).toBeVisible();
});

test('a function that is only declared is told apart, and leaving ends the worker', async ({
  app,
}) => {
  await choose(app, upload('a.exe', compiledFixture('managed.exe')));
  await expect(app.getByText('declared, but never called')).toBeVisible();
  const names = () =>
    Promise.all(app.workers().map((one) => one.evaluate(() => self.name).catch(() => '')));
  expect(await names()).toContain('code');
  await app.getByRole('link', { name: 'Privacy' }).click();
  await expect.poll(names).not.toContain('code');
});
