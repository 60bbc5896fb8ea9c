// One visit, many files, with the packs and the user's own rules: the page must answer as the command line does.
import { join } from 'node:path';
import { findFirefox } from '../scripts/browsers.ts';
import { answersInPage, answersOf, BROWSERS } from '../scripts/page-answers.ts';
import { ascii } from '../src/samples/writer/build-pe.ts';
import { plainZip } from '../src/testing/archives.ts';
import { writeFiles } from '../training/write-files.ts';
import { bytelens, expect, test } from './support/app.ts';
import { ordinary } from './support/samples.ts';

const RULES = `rule diary { strings: $a = "Dear diary" condition: $a }
rule named { condition: filename contains "7" and extension != "" and filetype == "EXE" }`;
const MARKS = [
  'nothing to see',
  'Dear diary',
  'example stealer marker',
  'example tunnel marker',
  'more',
];

function fileNumber(i) {
  const text = ascii(`${MARKS[i % MARKS.length]} ${i}`);
  const program = Buffer.concat([ordinary.buffer, text]);
  if (i % 20 === 1) return [`${i}.zip`, plainZip({ 'inside.exe': program })];
  return i % 2 ? [`${i}.exe`, program] : [`${i}.txt`, text];
}

for (const browser of BROWSERS) {
  test(`${browser} gives 200 programs and texts the command line's results`, async ({ host }) => {
    test.skip(browser === 'firefox' && !findFirefox(), 'Firefox is not installed.');
    const folder = test.info().outputPath();
    const files = Object.fromEntries(Array.from({ length: 200 }, (_, i) => fileNumber(i)));
    await writeFiles(folder, { ...files, 'mine.yar': RULES });
    const names = Object.keys(files);
    const { stdout } = bytelens('scan', ...names, '--json', '--no-family', '--rules', 'mine.yar');
    const reports = stdout.trim().split('\n').map(JSON.parse);
    expect(reports.filter(({ packs, rules }) => packs.used && rules.matches)).toHaveLength(210);
    expect(
      reports.filter(({ rules }) => rules.matches[0]?.rule === 'diary').length,
    ).toBeGreaterThanOrEqual(40);

    const paths = names.map((name) => join(folder, name));
    expect(await answersInPage(browser, host.url, paths, RULES)).toEqual(answersOf(reports));
  });
}
