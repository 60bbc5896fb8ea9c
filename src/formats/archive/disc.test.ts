import { expect, it } from 'vitest';
import { archiveFixture } from '../../testing/archives.ts';
import { childHashes, findingCodes, sha256Of } from '../../testing/report-parts.ts';
import { scanBytes } from '../../testing/scan-bytes.ts';

const scan = (name) => scanBytes(name, archiveFixture(name));

it('checks a file that only one of its directories lists, and no file twice', async () => {
  const reports = await scan('one-sided.iso');
  expect(Object.values(childHashes(reports))).toEqual([
    await sha256Of(archiveFixture('tool.exe')),
    await sha256Of(archiveFixture('notes.txt')),
  ]);
  expect(findingCodes(reports[0])).toContain('unlisted-member');
});

it('judges the commands in autorun.inf that start no file of its own', async () => {
  const reports = await scan('autorun.iso');
  expect(childHashes(reports)['commands that it runs.cmd']).toBe(
    await sha256Of('cmd /c echo hello'),
  );
  expect(reports[0].verdict.level).not.toBe('no-signs');
});
