import { buildZip } from '../src/testing/build-zip.ts';
import {
  button,
  bytelens,
  download,
  giveFiles,
  expect,
  onDisk,
  readyOffline,
  reportOf,
  test,
} from './support/app.ts';
import { labelledFiles, openLab, run, start, trainDetector } from './support/lab.ts';
import { note, program, upload } from './support/samples.ts';

const models = (page) => page.getByRole('group', { name: 'Your models' }).locator('tbody tr');
const toAnalyze = (page) => page.getByRole('link', { name: 'Analyze', exact: true }).click();

test.describe('headers', () => {
  test.use({ networks: false });

  test('data that no run could use is refused in view, and the open data stays', async ({
    app,
  }) => {
    await openLab(app);
    await button(app, /^Synthetic headers/).click();
    const rows = Array.from({ length: 50 }, (_, i) => `${i},${i % 2},1`);
    const unusable = {
      'only one class': upload('one.csv', ['SizeOfCode,Flag,Malware', ...rows].join('\n')),
      'two classes of at least 5': upload('tiny.zip', await buildZip(await labelledFiles(3, 2))),
    };
    for (const [cause, file] of Object.entries(unusable)) {
      await giveFiles(app, 'A zip or a table', file);
      await expect(app.getByRole('alert').getByText(cause)).toBeInViewport();
      await expect(app.getByText('In use: Synthetic headers')).toBeVisible();
    }
  });

  test('the page and the command line get the same result from a table', async ({ app }) => {
    await openLab(app);
    await giveFiles(app, 'A zip or a table', note);
    await expect(app.getByRole('alert')).not.toBeEmpty();

    const rows = Array.from(
      { length: 200 },
      (_, i) => `f${i}.exe;${(i * 37) % 101};${(i % 2) * 40 + ((i * 13) % 61)};${i % 2}`,
    );
    const table = upload(
      'table.csv',
      Buffer.from(['My table', 'Name;SizeOfCode;SizeOfImage;legitimate', ...rows].join('\r\n')),
    );
    await giveFiles(app, 'A zip or a table', await onDisk(table));
    await expect(app.getByLabel('Value that means malware')).toHaveValue('0');
    await expect(app.getByText('left out: Name')).toBeVisible();
    await run(app);
    const saved = String(await download(app, /^Save as CSV/));
    const printed = bytelens(
      'lab',
      'headers',
      table.name,
      '--label',
      'legitimate',
      '--method',
      'model1',
      '--seed',
      '1',
      '--json',
    );
    const { method, accuracy } = JSON.parse(printed.stdout.trim().split('\n').at(-1));
    expect(method).toBe('model1');
    expect(saved).toContain(String(Number((accuracy * 100).toFixed(2))));
    expect(saved).toContain('Data: table.csv');
    expect(String(await download(app, /^Save as SVG/))).toMatch(/^<svg.*Data: table.csv/s);
    const { finding } = JSON.parse(printed.stdout.split('\n')[0]);
    await expect(app.getByRole('heading', { name: finding })).toBeVisible();
  });

  test('a detector is a second opinion that survives a reload, an export and an import', async ({
    app,
  }) => {
    const plain = await reportOf(app, await onDisk(program()));
    await trainDetector(app);
    await button(app, 'Use this model').click();
    await expect(models(app)).toHaveText([/My detector \(in use\)/]);
    const file = upload('mine.bytelens-model', await download(app, 'Export My detector'));

    await app.reload();
    await toAnalyze(app);
    const report = await reportOf(app, program());
    expect(report.verdict).toEqual(plain.verdict);
    expect(report.opinion.model).toBe('My detector');
    await onDisk(file);
    const scanned = bytelens('scan', 'tool.exe', '--json', '--no-family', '--model', file.name);
    expect(JSON.parse(scanned.stdout).opinion).toEqual(report.opinion);
    await button(app, 'Turn it off').click();
    await expect(
      app.getByText('Second opinion', { exact: true }).filter({ visible: true }),
    ).toHaveCount(0);

    await openLab(app);
    await giveFiles(app, 'Import a model', [upload('cut', file.buffer.subarray(0, -9)), file]);
    await expect(app.getByText(/Imported 1 of 2. cut: .*is damaged/)).toBeVisible();
    await expect(models(app)).toHaveText(Array(2).fill(/model1 on 10 fields/));
    app.once('dialog', (dialog) => dialog.accept('Imported'));
    await button(app, 'Rename My detector').first().click();
    expect(String(await download(app, 'Export Imported'))).toContain('"name":"Imported"');
    await expect(models(app)).toHaveText([/^Imported/, /^My detector/]);
  });

  test('wrong data, a wrong number, a new run and a cancel lose nothing in silence', async ({
    app,
  }) => {
    await openLab(app);
    await button(app, /^Synthetic headers/).click();
    await app.getByLabel('MODEL1').uncheck();
    await app.getByLabel('Decision tree').check();
    await app.getByLabel('Seed').fill('7');
    await app.getByLabel('Repeats').pressSequentially('25');
    await expect(app.getByText('repeats must be a whole number from 1 to 20')).toBeVisible();
    await expect(button(app, 'Run')).toBeDisabled();
    await app.getByLabel('Repeats').fill('2');

    const archive = upload('set.7z', Buffer.from('377abcaf271c0004', 'hex'));
    await giveFiles(app, 'A zip or a table', archive);
    await expect(app.getByRole('alert')).toContainText('a .7z archive');
    await expect(app.getByRole('alert')).toBeInViewport();
    await giveFiles(app, 'A folder of samples', 'e2e/stored');
    await expect(app.getByRole('alert')).toContainText('subfolder');
    await run(app);
    await expect(app.getByText(/seeds 7 to 8/i).first()).toBeVisible();

    await app.getByLabel('MODEL4').check();
    await app.getByLabel('Preset').selectOption('paper');
    const asked = [];
    app.once('dialog', (dialog) => (asked.push(dialog.message()), dialog.dismiss()));
    await button(app, 'Run').click();
    expect(asked).toEqual([expect.stringContaining('not saved')]);
    await expect(button(app, 'Cancel')).toHaveCount(0);
    await start(app);
    await button(app, 'Cancel').click();
    await expect(app.getByRole('alert')).toContainText('Cancelled');
    await expect(app.getByRole('region', { name: 'Earlier results' })).toBeVisible();
    await button(app, 'Save only').click();
    await expect(app.getByText('The model is saved on this device.')).toBeVisible();
    await expect(button(app, 'Use this model')).toBeEnabled();
    await app.setViewportSize({ width: 390, height: 800 });
    const { x, width } = await button(app, 'Delete My detector').boundingBox();
    expect(x + width).toBeLessThan(390);
  });

  test('two tabs train at once, and a cancel or a full disk harms neither model', async ({
    app,
    context,
    host,
  }) => {
    const other = await context.newPage();
    await other.goto(host.url);
    await Promise.all(
      [app, other].map(async (page) => {
        await trainDetector(page);
        await button(page, 'Use this model').click();
        await expect(page.getByText('The model is in use')).toBeVisible();
      }),
    );
    await expect(models(app)).toHaveCount(2);
    await other.close();

    await app.getByLabel('Preset').selectOption('paper');
    await button(app, 'Run').click();
    await button(app, 'Cancel').click();
    await app.getByLabel('Preset').selectOption('quick');
    await run(app);
    await app.evaluate(() => {
      IDBObjectStore.prototype.add = () => {
        throw new DOMException('', 'QuotaExceededError');
      };
    });
    await button(app, 'Use this model').click();
    await expect(app.getByText('could not be saved: storage is full')).toBeVisible();

    app.on('dialog', (dialog) => dialog.accept());
    await app.reload();
    await expect(models(app)).toHaveCount(2);
    await expect(models(app).filter({ hasText: '(in use)' })).toHaveCount(1);
    await toAnalyze(app);
    expect((await reportOf(app, program())).opinion.score).toEqual(expect.any(Number));
  });
});

test('models saved by version 0.1 still open and answer', async ({ app }) => {
  await openLab(app);
  for (const name of ['opinion-v1', 'family-v1']) {
    await giveFiles(app, 'Import a model', `e2e/stored/${name}.bytelens-model`);
    await button(app, `Use ${name}`).click();
    await expect(app.getByText(`${name} (in use)`)).toBeVisible();
  }
  await toAnalyze(app);
  expect(await reportOf(app, program())).toMatchObject({
    opinion: { model: 'opinion-v1', method: 'model2' },
    family: { model: 'family-v1', evidence: { best: expect.stringMatching(/^Synthetic-/) } },
  });
});

test('offline, a zip of families becomes the model that Analyze uses', async ({ app, host }) => {
  test.setTimeout(300_000);
  await readyOffline(app);
  host.stop();
  const files = await labelledFiles(3, 12);
  const [[path, sample]] = Object.entries(files);
  const [label, name] = path.split('/');
  await openLab(app);
  await giveFiles(
    app,
    'A zip or a table',
    upload('set.zip', await buildZip({ ...files, [`${label}/Thumbs.db`]: note.buffer })),
  );
  await expect(app.getByText('1 stray file skipped')).toBeVisible();
  await button(app, /^Train your own model/).click();
  await app.getByLabel('Keep what the networks compute').check();
  await run(app);
  await button(app, 'Use this model').click();
  expect(String(await download(app, 'Export My families'))).not.toContain(name);

  await toAnalyze(app);
  await expect(app.getByText('Family names come from your model')).toBeVisible();
  expect((await reportOf(app, upload(name, sample))).family).toMatchObject({
    model: 'My families',
    evidence: { best: label },
  });
  await app.getByRole('link', { name: 'Tour', exact: true }).click();
  await app.getByRole('link', { name: 'How it sees a file' }).click();
  await button(app, '5. Network').click();
  await expect(app.getByText('comes from your own model “My families”')).toBeVisible();
  await toAnalyze(app);
  await button(app, 'Go back to the shipped model').click();
  expect((await reportOf(app, program())).family).not.toHaveProperty('model');

  await openLab(app);
  await button(app, /^Clear \d+ cached/).click();
  await expect(button(app, /^Clear/)).toHaveCount(0);
});
