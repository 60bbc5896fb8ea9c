// The page's answers against the command line's, over many files in one visit.
// SAMPLE_FOLDERS names the folders to take them from, as PATH does.
import { spawnSync } from 'node:child_process';
import { mkdirSync, copyFileSync, rmSync } from 'node:fs';
import { basename, delimiter, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { walkFiles } from '../../src/cli/disk.ts';
import { serveBuild } from '../open-app.ts';
import { answersInPage, answersOf, BROWSERS } from '../page-answers.ts';

const FOLDER = resolve('.cache/page-agreement');

/** The page knows a file only by its own name, so all are copied into one folder. */
async function gather(): Promise<string[]> {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  const names: string[] = [];
  for await (const path of walkFiles(
    (process.env.SAMPLE_FOLDERS ?? '../shared/samples').split(delimiter),
  )) {
    names.push(`${names.length}-${basename(path)}`);
    copyFileSync(path, join(FOLDER, names.at(-1)!));
  }
  return names;
}

export async function pageAgreement(): Promise<void> {
  const names = await gather();
  const args = [resolve('dist/cli/bytelens.js'), 'scan', '--json', '--no-family', ...names];
  const { stdout } = spawnSync(process.execPath, args, {
    cwd: FOLDER,
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
  });
  const expected = answersOf(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  );
  const server = await serveBuild();
  for (const browser of BROWSERS) {
    const answers = await answersInPage(
      browser,
      server.url,
      names.map((name) => join(FOLDER, name)),
    );
    const all = Object.keys({ ...expected, ...answers });
    const differing = all.filter((name) => !isDeepStrictEqual(answers[name], expected[name]));
    console.log(
      `  ${browser}: ${all.length - differing.length} of ${all.length} reports agree, from ${names.length} files.`,
    );
    for (const name of differing)
      console.log(
        `  Differs: ${name}\n  ${JSON.stringify(answers[name])}\n  ${JSON.stringify(expected[name])}`,
      );
    if (differing.length > 0) process.exitCode = 1;
  }
  server.stop();
}
