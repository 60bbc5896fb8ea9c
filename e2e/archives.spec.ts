import { createHash, randomBytes } from 'node:crypto';
import { zipSync } from 'fflate';
import { archiveFixture, nsisInstaller, plainZip } from '../src/testing/archives.ts';
import { buildZip } from '../src/testing/build-zip.ts';
import { buildEml } from '../src/testing/mails.ts';
import {
  button,
  bytelens,
  choose,
  expect,
  onDisk,
  prependToWorkers,
  readyOffline,
  test,
  verdict,
} from './support/app.ts';

const TOOL = archiveFixture('tool.exe');
const upload = (name, bytes) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(bytes),
});
/** Too large to be sent to the unpacker whole, and with more output than it may run ahead by. */
const largeZip = () =>
  zipSync(
    {
      'noise.bin': [randomBytes(3e6), { level: 0 }],
      'zeros.bin': new Uint8Array(18e6),
      'Invoice.pdf.exe': TOOL,
    },
    { level: 1 },
  );

test('archives in a mail are opened offline, with no request', async ({ app, context }) => {
  await readyOffline(app);
  await context.setOffline(true);
  await app.reload();
  await readyOffline(app);
  const requests = [];
  // Chromium asks for the tab's icon again at each new step in the history.
  context.on(
    'request',
    (request) => /^blob:|\/icons\//.test(request.url()) || requests.push(request.url()),
  );
  const zip = plainZip({ 'disc.iso': archiveFixture('files.iso'), 'Invoice.pdf.exe': TOOL });
  await choose(
    app,
    upload('mail.eml', buildEml({ 'a.zip': zip, 'a.7z': archiveFixture('solid.7z') })),
  );
  await expect(verdict(app)).toContainText('Invoice.pdf.exe');
  await expect(app.getByText('Invoice 42')).toBeAttached();
  expect(requests).toEqual([]);
});

test.describe(() => {
  test.use({ networks: false });

  test('a large archive is read as it is needed', async ({ app }) => {
    await choose(app, upload('large.zip', largeZip()));
    await expect(verdict(app)).toContainText('Invoice.pdf.exe');
  });

  test('a browser whose WebAssembly cannot wait opens it too', async ({ app }) => {
    await prependToWorkers(app, 'delete WebAssembly.Suspending;');
    await app.reload();
    await choose(app, upload('large.zip', largeZip()));
    await expect(verdict(app)).toContainText('Invoice.pdf.exe');
  });

  test('a zip in a zip takes two passwords, one after the other', async ({ app }) => {
    const inner = await buildZip(
      { 'Invoice.pdf.exe': TOOL },
      { password: 'pässwort', zipCrypto: true },
    );
    await choose(
      app,
      upload(
        'a.zip',
        await buildZip(
          { 'b.zip': inner, 'c.7z': archiveFixture('locked-names.7z') },
          { password: 'secret' },
        ),
      ),
    );
    for (const [password, locked] of [
      ['secret', '2 files'],
      ['pässwort', '1 file'],
    ]) {
      await expect(app.getByText(`password is needed for ${locked}.`)).toBeVisible();
      await app.getByLabel('Password').fill(password);
      await button(app, 'Unlock').click();
    }
    await expect(verdict(app)).toContainText('Invoice.pdf.exe');
    await expect(app.getByLabel('Password')).toBeHidden();
  });
});

test("the command line opens an installer, and 7-Zip's licence is shipped", async ({
  host,
  request,
}) => {
  const path = await onDisk(upload('setup.exe', nsisInstaller(archiveFixture('solid-lzma.nsis'))));
  const reports = bytelens('scan', '--json', '--no-family', path)
    .stdout.trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(reports.find(({ file }) => file.name === `${path}/tool.exe`).file.sha256).toBe(
    createHash('sha256').update(TOOL).digest('hex'),
  );
  expect(await (await request.get(`${host.url}7-zip-license.txt`)).text()).toContain(
    'GNU LESSER GENERAL PUBLIC LICENSE',
  );
});
