import { buildInno } from '../src/testing/build-inno.ts';
import { compiledInno } from '../src/testing/installers.ts';
import {
  button,
  choose,
  download,
  expect,
  prependToWorkers,
  reportOf,
  test,
  verdict,
} from './support/app.ts';
import { upload } from './support/samples.ts';

test.use({ networks: false, serviceWorkers: 'block' });

test('an encrypted installer opens with its password, and shows what it runs', async ({ app }) => {
  await choose(app, upload('setup.exe', buildInno(compiledInno('6.4.1, locked'))));
  await expect(verdict(app)).toContainText(
    'cannot check the encrypted content without the right password',
  );
  await expect(verdict(app)).not.toContainText('No signs');
  await app.getByLabel('Password').fill('secret');
  await button(app, 'Unlock').click();
  await expect(verdict(app)).not.toContainText(/password|Provisional/);
  const { findings, gaps } = JSON.parse(await download(app, 'Export JSON'));
  expect(gaps).toEqual([]);
  expect(findings.find(({ code }) => code === 'holds').message).toContain(
    'The installer contains 1 program and 1 other file',
  );
  await expect(app.getByText('{app}\\bin\\tool.exe --first-run')).toBeAttached();
});

test('an installer opens on a plain-HTTP host, which has no WebCrypto', async ({ app }) => {
  await prependToWorkers(app, 'delete Crypto.prototype.subtle;');
  await app.reload();
  const report = await reportOf(app, upload('setup.exe', buildInno(compiledInno('6.4.1, locked'))));
  expect(report.verdict.basis).not.toBe('unreadable');
  await app.getByLabel('Password').fill('secret');
  await button(app, 'Unlock').click();
  await expect(verdict(app)).not.toContainText(/password|Provisional/);
  expect(JSON.parse(await download(app, 'Export JSON')).gaps).toEqual([]);
});
