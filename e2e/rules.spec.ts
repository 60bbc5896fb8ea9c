import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { ascii } from '../src/samples/writer/build-pe.ts';
import { buildZip } from '../src/testing/build-zip.ts';
import { writeFiles } from '../training/write-files.ts';
import {
  button,
  bytelens,
  choose,
  download,
  expect,
  giveFiles,
  onDisk,
  reportOf,
  test,
  useRules,
  verdict,
} from './support/app.ts';
import { startHost } from './support/host.ts';
import { note, program, upload } from './support/samples.ts';
import { buildWithTinyPacks } from './support/tested-build.ts';

const DIARY = 'rule diary { strings: $a = "Dear diary" condition: $a }';
const BROKEN = `${'// padding\n'.repeat(99)}rule broken { condition: nope }\n`;
const openRules = (page) => page.getByRole('link', { name: 'Rules', exact: true }).click();
const editor = (page) => page.getByLabel('Type or paste rules');

test.use({ networks: false, serviceWorkers: 'block' });

test('a zip of rules loads file by file, jumps to an error, and can be kept', async ({ app }) => {
  const zip = await buildZip({ 'a.yar': ascii(DIARY), 'sub/b.yar': ascii(BROKEN) });
  await openRules(app);
  await giveFiles(app, 'Load files', upload('mine.zip', zip));
  await app.getByLabel('Keep the rules').check();
  await button(app, 'Use these rules').click();
  await expect(app.getByText('In use: 1 rule. Skipped because of errors: 1 file.')).toBeVisible();
  await button(app, /^sub\/b.yar: Line 100: unknown identifier/).click();
  await expect(editor(app)).toBeFocused();
  expect(
    await editor(app).evaluate((area) => [
      area.value.slice(area.selectionStart, area.selectionEnd),
      area.scrollTop > 0,
    ]),
  ).toEqual(['rule broken { condition: nope }', true]);

  await app.getByRole('link', { name: 'Go to Analyze' }).click();
  await app.reload();
  expect((await reportOf(app, note)).rules.matches).toMatchObject([
    { rule: 'diary', file: 'a.yar' },
  ]);
  await expect(verdict(app)).toContainText('diary ($a at 0x0)');

  await openRules(app);
  await app.getByLabel('Keep the rules').uncheck();
  await app.getByRole('link', { name: 'Go to Analyze' }).click();
  await app.reload();
  expect((await reportOf(app, note)).rules).toBeUndefined();
});

test('two tabs that keep rules lose none, and nor does a tab that keeps none', async ({
  app,
  context,
  host,
}) => {
  const [second, third] = [await context.newPage(), await context.newPage()];
  for (const tab of [second, third]) await tab.goto(`${host.url}#rules`);
  const keep = async (tab, rule) => {
    await tab.getByLabel('Keep the rules').check();
    await useRules(tab, rule);
    await expect(tab.getByText('These rules are in use')).toBeVisible();
    await expect(button(tab, 'Use these rules')).toBeEnabled();
  };
  await openRules(app);
  await keep(app, DIARY);
  await keep(second, 'rule second { condition: true }');
  await useRules(third, 'rule third { condition: true }');
  await button(third, 'Stop using rules').click();
  await app.getByRole('link', { name: 'Go to Analyze' }).click();
  await app.reload();
  const { matches } = (await reportOf(app, note)).rules;
  expect(matches.map(({ rule }) => rule).sort()).toEqual(['diary', 'second']);
});

test('a zip beside a rules file, and a second file of one name, are all loaded', async ({
  app,
}) => {
  const rule = (name) => ascii(`rule ${name} { condition: true }`);
  await openRules(app);
  const zip = upload('more.zip', await buildZip({ 'a.yar': rule('zipped') }));
  await giveFiles(app, 'Load files', [upload('a.yar', rule('first')), zip, note]);
  await expect(app.getByText('“notes.txt” contains no rules, so it was skipped.')).toBeVisible();
  await giveFiles(app, 'Load files', upload('a.yar', rule('second')));
  await expect(app.getByText('so the new one is listed as “a.yar (2)”')).toBeVisible();
  await button(app, 'Use these rules').click();
  await expect(app.getByText('These rules are in use: 3 rules.')).toBeVisible();
});

test('rules dropped on Rules are loaded, and the open report stays', async ({ app }) => {
  await reportOf(app, note);
  await useRules(app, '// nothing');
  await expect(app.getByText('There is no rule in that text.')).toBeVisible();
  const dataTransfer = await app.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'good.rules'));
    return transfer;
  }, DIARY);
  await app.dispatchEvent('body', 'drop', { dataTransfer });
  await expect(editor(app)).toHaveValue(DIARY);
  await button(app, 'Use these rules').click();
  await app.getByRole('link', { name: 'Go to Analyze' }).click();
  await expect(verdict(app)).toContainText('This file matches 1 of your rules');
});

test('the command line uses the files of a folder that compile, and keeps its JSON clean', async () => {
  await writeFiles(test.info().outputPath('mine'), {
    'broken.yar': BROKEN,
    'log.yar':
      'import "console" rule log { condition: console.log("name: ", filename) and filesize == 0 }',
  });
  await onDisk(note);
  await onDisk(upload('empty.yar', []));
  const scan = (rules) => bytelens('scan', note.name, '--no-family', '--json', '--rules', rules);
  const { stdout, stderr, status } = scan('mine');
  expect([JSON.parse(stdout).rules, status]).toEqual([{ matches: [] }, 2]);
  expect(stderr).toContain('broken.yar: Line 100: unknown identifier');
  expect(stderr).toContain(`name: ${note.name}`);
  expect(scan('empty.yar')).toMatchObject({
    status: 2,
    stderr: 'bytelens: empty.yar contains no rules.\n',
  });
});

test('built-in packs name a family, alike in the page and on the command line', async ({ app }) => {
  const root = test.info().outputPath('copy');
  await button(app, /^A signed program/).click();
  const { thumbprint } = JSON.parse(await download(app, 'Export JSON')).signature.signatures[0]
    .signer;
  await buildWithTinyPacks(root, thumbprint);
  const scan = (path, ...options) => {
    const args = [
      `${root}/dist/cli/bytelens.js`,
      'scan',
      path,
      '--no-family',
      '--json',
      ...options,
    ];
    const { stdout, status } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    return { ...JSON.parse(stdout.split('\n')[0]), status };
  };

  const copy = await startHost(`${root}/dist/site`);
  await app.goto(copy.url);
  await button(app, /^A signed program/).click();
  await expect(verdict(app)).toContainText(
    /has been used to sign malware.*lists it for ExampleLoader/,
  );
  const marked = upload(
    'a.exe',
    Buffer.concat([program().buffer, ascii('example stealer marker')]),
  );
  const { packs, findings } = await reportOf(app, marked);
  await expect(verdict(app)).toContainText(
    'This file matches a rule for the malware Examplestealer',
  );
  await expect(verdict(app)).toContainText('dated 2026-02-03, from Tiny, by Bytelens');
  const path = await onDisk(marked);
  expect(scan(path)).toMatchObject({ packs, findings, status: 5 });
  expect(scan(path, '--no-packs').packs).toEqual({ skipped: 'Skipped by --no-packs.' });

  await choose(app, [note, marked]);
  await expect(verdict(app)).toContainText(/Malware-like.*a\.exe/);
  await expect(app.getByRole('row', { name: /a\.exe/ })).toContainText('Examplestealer');

  await openRules(app);
  await expect(app.getByRole('row', { name: 'Tiny 2026-04-05 2 rules MIT' })).toBeVisible();
  copy.stop();

  rmSync(`${root}/dist/site/packs`, { recursive: true });
  expect(scan(path).packs.skipped).toContain('built without its rule packs');
});
