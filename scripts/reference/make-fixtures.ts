// Runs other people's tools, and keeps what they make as a file of fixtures.
import { execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

/** The commands run in order in one folder that starts with `sources`. Each writes the file that it is named after. */
export function makeFixtures(
  path: string,
  sources: Record<string, string | Uint8Array>,
  commands: Record<string, string>,
): void {
  const cwd = mkdtempSync(join(tmpdir(), 'bytelens-'));
  for (const [name, content] of Object.entries(sources)) writeFileSync(join(cwd, name), content);
  const fixtures = Object.entries(commands).map(([name, command]) => {
    execSync(command, { cwd, stdio: ['ignore', 'ignore', 'inherit'], shell: 'bash' });
    return [name, gzipSync(readFileSync(join(cwd, name)), { level: 9 }).toString('base64')];
  });
  rmSync(cwd, { recursive: true });
  writeFileSync(path, `${JSON.stringify(Object.fromEntries(fixtures), null, 2)}\n`);
}
