import { mkdir, writeFile } from 'node:fs/promises';
import { ascii } from '../src/samples/writer/build-pe.ts';
import { bytelens, expect, onDisk, test } from './support/app.ts';
import { note, program, upload } from './support/samples.ts';

const CODES = { 'no-signs': 0, suspicious: 4, 'malware-like': 5 };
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
  expect(bytelens('scan', 'folder').status).toBe(3);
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
