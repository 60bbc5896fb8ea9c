import { readFile } from 'node:fs/promises';
import {
  button,
  bytelens,
  choose,
  download,
  expect,
  giveFiles,
  onDisk,
  openTab,
  saveData,
  test,
  verdict,
} from './support/app.ts';
import { note, program, sha256, upload } from './support/samples.ts';

test.use({ networks: false, serviceWorkers: 'block' });

const SENTENCE = 'This file is very similar to “Lumma, March”, which you marked as malicious';
const visit = (page, name) => page.getByRole('link', { name, exact: true }).click();
const entries = (page) => page.getByRole('region', { name: 'Remembered' }).locator('tbody tr');

function variant() {
  const file = program('variant.exe');
  file.buffer.fill(1, 5000, 5200);
  return file;
}

test('a remembered file is known again after a reload, and by the command line', async ({
  app,
}) => {
  await choose(app, program());
  await openTab(app, 'Details');
  await app.getByLabel('Remember this file as…').fill('Lumma, March');
  await button(app, 'Mark as malicious').click();
  await expect(verdict(app)).toContainText(
    /You marked this file as malicious.*identical to “Lumma, March”/,
  );

  await app.reload();
  await choose(app, variant());
  await expect(verdict(app)).toContainText(SENTENCE);

  await visit(app, 'Library');
  const exported = await download(app, 'Export the library');
  expect(String(exported)).not.toContain('tool.exe');
  const library = await onDisk({ name: 'library.json', buffer: exported });
  const { stdout } = bytelens(
    'scan',
    '--no-family',
    '--no-packs',
    '--library',
    library,
    await onDisk(variant()),
  );
  expect(stdout).toContain(SENTENCE);

  app.once('dialog', (dialog) => dialog.accept('<b>Vidar</b>'));
  await button(app, 'Rename Lumma, March').click();
  await expect(entries(app)).toContainText(['<b>Vidar</b>']);
  app.once('dialog', (dialog) => dialog.accept());
  await button(app, 'Delete <b>Vidar</b>').click();
  await expect(app.getByText('Your library is empty.')).toBeVisible();
  await visit(app, 'Analyze');
  await expect(verdict(app)).not.toContainText('which you marked as malicious');
});

test('the command line keeps a library that the page imports, and a list groups its look-alikes', async ({
  app,
}) => {
  const feed = await onDisk(
    upload('feed.csv', Buffer.from(`name;sha256\r\nnotes;${sha256(note)}\r\n`)),
  );
  const run = (...args) => bytelens('library', args[0], 'own.json', ...args.slice(1));
  expect(run('add', await onDisk(program()), '--mark', 'good').stdout).toContain('1 file as good');
  run('add', 'tool.exe', '--mark', 'malicious', '--label', 'Lumma');
  run('add', 'tool.exe', '--mark', 'malicious');
  expect(run('add', 'tool.exe', '--mark', 'good').stdout).toContain('“Lumma” stays marked');
  expect(run('import', feed)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('as malicious or as good'),
  });
  run('import', feed, '--mark', 'malicious');
  run('rename', 'feed.csv', 'Our feed');
  run('remove', sha256(program()).slice(0, 8));
  expect(run('list').stdout).toMatch(/^\w{12} {2}malicious .* Our feed \(a list of 1 hash\)\n$/);
  expect(bytelens('library', 'import', feed, feed, '--mark', 'good').stderr).toContain(
    'not a Bytelens library',
  );

  await visit(app, 'Library');
  const own = upload('own.json', await readFile(test.info().outputPath('own.json')));
  await giveFiles(app, 'Import a library', [note, own]);
  await expect(app.getByText('notes.txt was not imported. The file contains no MD5')).toBeVisible();
  await app.getByLabel('Filter').fill(sha256(program()));
  await expect(entries(app)).toHaveCount(0);
  await app.getByLabel('Filter').fill(sha256(note).toUpperCase());
  await expect(entries(app)).toContainText(['Our feed']);

  await visit(app, 'Analyze');
  await choose(app, note);
  await expect(verdict(app)).toContainText('is in the list “Our feed”');
  await choose(app, [program(), note, variant()]);
  const groups = app.getByRole('region', { name: 'Look-alikes' });
  await groups.getByText('tool.exe and 1 similar file').click();
  await button(groups, 'Compare').click();
  await expect(app.getByRole('region', { name: 'Comparison' })).toContainText('variant.exe');
});

test('a database of version 1 opens whole, once an old tab has finished with it', async ({
  page: old,
  context,
  host,
}) => {
  await old.route('**/old', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await old.goto(`${host.url}old`);
  const bytes = [...(await readFile('e2e/stored/opinion-v1.bytelens-model'))];
  await old.evaluate(async (model) => {
    const request = indexedDB.open('bytelens', 1);
    request.onupgradeneeded = () => {
      const record = {
        id: '1',
        kind: 'opinion',
        name: 'Mine',
        savedAt: '2026-01-01T00:00:00.000Z',
        active: false,
      };
      request.result
        .createObjectStore('models', { keyPath: 'id' })
        .add({ ...record, file: new Blob([new Uint8Array(model)]) });
      request.result.createObjectStore('embeddings');
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    window.database = request.result;
    window.askedToClose = new Promise(
      (resolve) => (window.database.onversionchange = () => resolve()),
    );
  }, bytes);

  const app = await context.newPage();
  await saveData(app);
  await app.goto(`${host.url}#library`);
  await old.evaluate(async () => {
    await window.askedToClose;
    window.database
      .transaction('embeddings', 'readwrite')
      .objectStore('embeddings')
      .add([new Float32Array(2)], 'late');
    window.database.close();
  });
  await giveFiles(app, 'Import good hashes', upload('good.txt', Buffer.from(sha256(note))));
  await expect(entries(app)).toContainText(['good.txt']);
  await visit(app, 'Lab');
  await expect(button(app, 'Clear 1 cached embedding')).toBeVisible();
  expect([...(await download(app, 'Export Mine'))]).toEqual(bytes);
});
