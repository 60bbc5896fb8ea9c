// False alarms on ordinary scripts, pages and shortcuts, and shortcuts' facts against LnkParse3.
// SAMPLE_FOLDERS names the folders to take them from, as PATH does.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { delimiter } from 'node:path';
import { sha256 } from 'hash-wasm';
import { walkFiles } from '../../src/cli/disk.ts';
import { parseLink } from '../../src/formats/lnk/parse.ts';
import { extensionOf } from '../../src/formats/names.ts';
import { scanBytes } from '../../src/testing/scan-bytes.ts';
import { milliseconds, printRace, PYTHON } from './measure.ts';

const KINDS = ['ps1', 'psm1', 'bat', 'cmd', 'vbs', 'wsf', 'hta', 'js', 'html', 'svg', 'lnk', 'url'];
const MAX_FILES_A_KIND = 600;
const MAX_BYTES = 2e6;
const MOST_SUSPICIOUS = 0.02;

/** Distinct files of each kind, picked by their hashes so that no one package fills the sample. */
async function samplesByKind(): Promise<Map<string, string[]>> {
  const folders = (process.env.SAMPLE_FOLDERS ?? 'node_modules').split(delimiter);
  const byKind = new Map(KINDS.map((kind) => [kind, new Map<string, string>()]));
  for await (const path of walkFiles(folders)) {
    const known = byKind.get(extensionOf(path));
    const bytes = known && (await readFile(path).catch(() => null));
    if (bytes && bytes.length > 0 && bytes.length <= MAX_BYTES)
      known.set(await sha256(bytes), path);
  }
  const pick = (paths: Map<string, string>): string[] =>
    [...paths]
      .sort()
      .slice(0, MAX_FILES_A_KIND)
      .map(([, path]) => path);
  return new Map([...byKind].map(([kind, paths]) => [kind, pick(paths)]));
}

async function compareShortcuts(paths: string[]): Promise<void> {
  const options = { input: `${paths.join('\n')}\n`, encoding: 'utf8' } as const;
  const peer = JSON.parse(execFileSync(PYTHON, ['-B', 'scripts/reference/shortcuts.py'], options));
  const files = paths.map((path) => readFileSync(path));
  const same = files.map(parseLink).filter((link, i) => {
    const { target, ...strings } = peer.links[i];
    const isKnown =
      !target || link.targets.some((path) => path.toLowerCase().startsWith(target.toLowerCase()));
    const agrees =
      isKnown &&
      Object.entries(strings).every(([name, text]) => link[name as keyof typeof link] === text);
    if (!agrees) console.log(`  Differs: ${paths[i]}`);
    return agrees;
  });
  console.log(`Shortcuts whose facts agree with LnkParse3: ${same.length} of ${paths.length}`);
  printRace(
    'Parsing them',
    await milliseconds(() => files.map(parseLink)),
    'LnkParse3',
    peer.milliseconds,
  );
}

export async function mailedFiles(): Promise<void> {
  const samples = await samplesByKind();
  for (const [kind, paths] of samples) {
    const counts = { 'no-signs': 0, 'not-assessed': 0, suspicious: 0, 'malware-like': 0 };
    for (const path of paths) {
      const [{ verdict }] = await scanBytes(path, readFileSync(path));
      counts[verdict.level]++;
      if (verdict.level === 'suspicious' || verdict.level === 'malware-like')
        console.log(`  ${path}: ${verdict.headline}`);
    }
    if (paths.length === 0) continue;
    const tally = Object.entries(counts).map(([level, count]) => `${level} ${count}`);
    console.log(`.${kind}, ${paths.length} files: ${tally.join(', ')}`);
    if (counts['malware-like'] > 0 || counts.suspicious > MOST_SUSPICIOUS * paths.length)
      process.exitCode = 1;
  }
  const shortcuts = samples.get('lnk') ?? [];
  if (shortcuts.length > 0) await compareShortcuts(shortcuts);
}
