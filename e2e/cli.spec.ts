import { execFile, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, openSync, readdirSync, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { ascii } from '../src/samples/writer/build-pe.ts';
import { buildZip } from '../src/testing/build-zip.ts';
import { bytelens, CLI, expect, onDisk, test } from './support/app.ts';
import { note, ordinary, program, sha256, upload } from './support/samples.ts';

const CODES = { 'no-signs': 0, 'not-assessed': 3, suspicious: 4, 'malware-like': 5 };
const reports = ({ stdout }) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('scan prints the fields of the contract, and exits by level', async () => {
  await onDisk(program());
  const result = bytelens('scan', 'tool.exe', '--json', '--no-family');
  const [report] = reports(result);
  expect(report).toMatchObject({
    file: { name: 'tool.exe', md5: expect.stringMatching(/^[\da-f]{32}$/) },
    verdict: { score: expect.any(Number) },
    pe: { imports: [{ dll: 'KERNEL32.dll', functions: ['ExitProcess', 'Sleep'] }] },
    texture: { coarseness: expect.any(Number) },
    family: { status: 'not-run', name: null },
  });
  expect(result).toMatchObject({ status: CODES[report.verdict.level], stderr: '' });
});

test('one bad path does not stop the rest', async () => {
  await mkdir(test.info().outputPath('folder/inner'), { recursive: true });
  await writeFile(test.info().outputPath('folder/inner/a.txt'), 'a');
  expect(bytelens('scan', 'folder').status).toBe(0);
  const result = bytelens('scan', 'missing.exe', 'folder', '--json');
  expect(reports(result).map(({ error }) => error)).toEqual([
    expect.stringContaining('no such file'),
    undefined,
  ]);
  expect(result.status).toBe(2);
});

test('a checksum mismatch leads the output and sets the exit code', async () => {
  await onDisk(note);
  const { stdout, status } = bytelens('scan', note.name, '--checksum', 'a'.repeat(64));
  expect(stdout.split('\n')[1]).toContain('The checksum does not match');
  expect(status).toBe(6);
  expect(bytelens('scan', note.name, '--checksum', 'nonsense').status).toBe(2);
});

test('names cannot steer the terminal', async () => {
  const name = 'a\u001b[2J\u202etxt.exe';
  await onDisk(upload(name, ascii('x')));
  for (const flags of [[], ['--json']]) {
    expect(bytelens('scan', name, ...flags).stdout).toContain('a\\u001b[2J\\u202etxt.exe');
  }
});

test('help succeeds, and wrong usage names the mistake', () => {
  expect(bytelens('scan', '--help')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Exit codes'),
  });
  expect(bytelens('serve', '--port', 'x')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('whole number'),
  });
});

test('serve says when its port is taken', ({ host }) => {
  const result = bytelens('serve', '--port', new URL(host.url).port);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('in use') });
});

test('a folder is printed in the order of its names, whichever thread is quicker', async () => {
  await mkdir(test.info().outputPath('folder'));
  const names = Array.from({ length: 120 }, (_, i) => `folder/${String(i).padStart(3, '0')}`);
  for (const [i, name] of names.entries())
    await onDisk(i % 2 ? upload(name, 'text') : program(name));
  const printed = reports(bytelens('scan', 'folder', '--json', '--no-family'));
  expect(printed.map(({ file }) => file.name)).toEqual(names);
  expect(new Set(printed.map(({ verdict }) => verdict.score)).size).toBe(2);
});

test('a SHA-512 is compared, and a ticket holds the verdict and the hashes', async () => {
  await onDisk(note);
  const sha512 = createHash('sha512').update(note.buffer).digest('base64');
  const { stdout } = bytelens('scan', note.name, '--checksum', sha512, '--markdown');
  expect(stdout).toMatch(/^\*\*No signs\.\*\* This is plain text.*\n- File: `notes.txt`/);
  expect(stdout).toContain('The SHA-512 checksum matches');
  expect(stdout).toContain(`SHA-256: \`${sha256(note)}\``);
});

test('the standard input is read like pasted text', () => {
  const input = 'mshta https://stage.invalid/a';
  const result = spawnSync(process.execPath, [CLI, 'scan', '-', '--json'], {
    input,
    encoding: 'utf8',
  });
  expect([result.status, reports(result)[0].verdict.basis]).toEqual([4, 'command']);
});

test('among several files, a cleared program is compared with families only on request', async () => {
  const paths = [await onDisk(ordinary), await onDisk(note)];
  const reasonWith = (...args) => reports(bytelens('scan', '--json', ...args))[0].family.reason;
  expect(reasonWith(...paths)).toContain('--family');
  expect(reasonWith(...paths, '--family')).toBe(reasonWith(paths[0]));
});

test('extract saves the files inside under safe names', async () => {
  const zip = await buildZip(
    { '../Invoice.pdf.exe': program().buffer, 'notes.txt': note.buffer },
    { password: 'a' },
  );
  await onDisk(upload('a.zip', zip));
  const saved = () => readdirSync(test.info().outputPath('out')).sort();
  expect(bytelens('extract', 'a.zip', '--out', 'out').stderr).toMatch(
    /notes.txt was not saved.*password/,
  );
  expect(saved()).toEqual([]);
  expect(bytelens('extract', 'a.zip', '--out', 'out', '--password', 'a').status).toBe(6);
  const sealed = `${sha256(program()).slice(0, 16)}-password-infected.zip`;
  expect(saved()).toEqual([sealed, `${sha256(note).slice(0, 16)}.txt`].sort());
  expect(bytelens('scan', `out/${sealed}`, '--csv', '--no-family').stdout).toContain(
    sha256(program()),
  );
});

test('commands that add to one library at once lose nothing, and keep its permissions', async () => {
  const add = async (i) => {
    const args = [
      CLI,
      'library',
      'add',
      'own.json',
      await onDisk(upload(`${i}.txt`, `Note ${i}`)),
      '--mark',
      'good',
    ];
    await promisify(execFile)(process.execPath, args, { cwd: test.info().outputPath() });
  };
  await add(0);
  chmodSync(test.info().outputPath('own.json'), 0o640);
  await Promise.all([1, 2, 3, 4].map(add));
  expect(bytelens('library', 'list', 'own.json').stdout.trim().split('\n')).toHaveLength(5);
  expect(statSync(test.info().outputPath('own.json')).mode & 0o777).toBe(0o640);
});

test('a full disk under the output is named', async () => {
  test.skip(!existsSync('/dev/full'), 'This system has no device that is always full.');
  const stdio = ['ignore', openSync('/dev/full', 'w'), 'pipe'];
  expect(
    spawnSync(process.execPath, [CLI, 'scan', await onDisk(note)], { stdio, encoding: 'utf8' }),
  ).toMatchObject({
    status: 2,
    stderr: 'bytelens: The output could not be written: no space left on device.\n',
  });
});
