import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onDisk, readyOffline, reportOf, test } from './support/app.ts';
import { program } from './support/samples.ts';

// Outside the checkout, so that its node_modules cannot stand in for anything missing.
let folder;
test.beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'bytelens-'))));
test.afterEach(() => rmSync(folder, { recursive: true }));
test.setTimeout(360_000);

// What `npm test` puts in the environment would steer the npm runs below.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith('npm_')),
);

function run(command, args, options) {
  return spawnSync(command, args, { cwd: folder, encoding: 'utf8', env, ...options });
}

function succeed(...args) {
  const { status, stdout, stderr } = run(...args);
  expect(status, stderr).toBe(0);
  return stdout;
}

async function expectInstalledCopyToWork(page) {
  const bin = join(folder, 'node_modules/.bin/bytelens');
  const path = await onDisk(program());
  const scanned = JSON.parse(run(bin, ['scan', path, '--json']).stdout);
  expect(scanned.family.status).not.toBe('not-run');
  const server = spawn(bin, ['serve', '--port', '0'], { cwd: folder });
  try {
    await page.goto(/http:\S+/.exec(await once(server.stdout, 'data'))[0]);
    await readyOffline(page);
    expect((await reportOf(page, path)).family).toEqual(scanned.family);
  } finally {
    server.kill();
  }
}

test('the tarball installs offline with an empty cache', async ({ page }) => {
  const packed = succeed('npm', ['pack', '--silent', '--pack-destination', folder], { cwd: '.' });
  const tarball = packed.trim().split('\n').at(-1);
  succeed('npm', ['install', '--prefix', '.', '--offline', '--cache', 'empty', `./${tarball}`]);
  await expectInstalledCopyToWork(page);
});

// It installs every build tool again, so `npm run bench -- git-install` runs it.
test('a git URL installs', { tag: '@long' }, async ({ page }) => {
  succeed('npm', ['install', '--prefix', '.', `git+${pathToFileURL('.')}`]);
  await expectInstalledCopyToWork(page);
});

test('without the published weights the verdict works, and packing fails', async () => {
  succeed('git', ['clone', resolve('.'), '.']);
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  const NODE_OPTIONS = `--require ${resolve('e2e/support/no-network.cjs')}`;
  const options = { env: { ...env, BYTELENS_WEIGHTS: join(folder, 'nowhere'), NODE_OPTIONS } };
  expect(run('npm', ['pack'], options)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('without every weight'),
  });
  const { status, stdout, stderr } = run('npm', ['run', 'build'], options);
  expect([status, (stdout + stderr).match(/EMBER2024 model is missing/g)?.length]).toEqual([0, 1]);
  const scan = ['dist/cli/bytelens.js', 'scan', await onDisk(program()), '--json'];
  expect(JSON.parse(run(process.execPath, scan).stdout)).toMatchObject({
    verdict: { score: expect.any(Number), wholeFileScore: null },
    findings: expect.arrayContaining([
      expect.objectContaining({ message: expect.stringContaining('built without') }),
    ]),
    packs: { skipped: expect.stringContaining('built without') },
    family: { status: 'not-run', reason: expect.stringContaining('built without') },
  });
});
