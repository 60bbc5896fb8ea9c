// Compares the files that we find in installers with those that each format's own tool unpacks.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, join } from 'node:path';
import { memorySource } from '../../src/bytes/byte-source.ts';
import { isChild } from '../../src/formats/child.ts';
import { identify } from '../../src/formats/identify.ts';
import { isGap } from '../../src/verdict/decide.ts';
import { corpusFile, readCorpusRows } from '../../training/corpus/rows.ts';
import { readerContext } from '../reader-context.ts';
import { Tally } from './tally.ts';

const SAMPLES = process.env.BYTELENS_SAMPLES ?? '../shared/samples/made';
const PASSWORD = 'secret';

/** Each tool's command line. It fails on files of another kind. */
const TOOLS: Record<string, (file: string, folder: string) => string[]> = {
  msiextract: (file, folder) => ['-C', folder, file],
  innoextract: (file, folder) => ['-s', '-P', PASSWORD, '--collisions=rename', '-d', folder, file],
};

const sha256 = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());
}

/** Each as its hash and its name without folders, which the tools spell in ways of their own. */
function theirFiles(path: string, tool: string): string[] | null {
  const folder = mkdtempSync(join(tmpdir(), 'bytelens-installer-'));
  const { status, error } = spawnSync(tool, TOOLS[tool](path, folder));
  const files = filesUnder(folder).map((file) => `${sha256(readFileSync(file))} ${basename(file)}`);
  rmSync(folder, { recursive: true });
  if (error) throw error;
  return status === 0 ? [...new Set(files)] : null;
}

async function ourFiles(
  path: string,
): Promise<{ tool: string; files: string[]; gaps: string[] } | null> {
  const source = memorySource(readFileSync(path));
  const { file, format, identity } = await identify(basename(path), source);
  if (!['msi', 'pe'].includes(identity.format)) return null;
  const context = readerContext(source.size, [PASSWORD]);
  const { facts, parts = [], gaps = [] } = await format.read(file, context);
  if (identity.format === 'pe' && !facts?.setup?.kind.startsWith('Inno')) return null;
  const files: string[] = [];
  for await (const part of parts) {
    const opened = isChild(part) ? await part.open() : part;
    if (!('code' in opened)) {
      files.push(
        `${sha256(await opened.read(0, opened.size))} ${basename((part as { name: string }).name)}`,
      );
    } else if (isGap(opened)) gaps.push(opened);
  }
  const tool = identity.format === 'msi' ? 'msiextract' : 'innoextract';
  return { tool, files, gaps: gaps.map(({ code }) => code) };
}

/** `BYTELENS_SAMPLES` names folders of installers, as PATH does. */
export async function installerAgreement(): Promise<void> {
  const inCorpus = readCorpusRows().filter(({ stub }) => stub === 'inno-loader');
  const paths = [
    ...SAMPLES.split(delimiter).filter(existsSync).flatMap(filesUnder),
    ...inCorpus.map(({ sha256 }) => corpusFile(sha256)).filter(existsSync),
  ];
  const tally = new Tally();
  for (const path of paths) {
    const ours = await ourFiles(path);
    if (!ours) continue;
    const theirs = theirFiles(path, ours.tool);
    const missed = theirs?.filter((file) => !ours.files.includes(file)) ?? [];
    const gaps = ours.gaps.length > 0 ? `gaps: ${ours.gaps.join(', ')}` : 'no gap';
    const outcome = !theirs ? 'cannot read it' : missed.length > 0 ? 'differs' : 'agrees';
    tally.add(`installers: ${ours.tool} ${outcome}; ${gaps}`);
    for (const file of theirs ?? []) {
      tally.add(
        `files from ${ours.tool}: ${missed.includes(file) ? 'missed' : 'same name and hash'}`,
      );
    }
    if (missed.length === 0) continue;
    console.log(`${path}; ${gaps}; missed:\n${missed.join('\n')}`);
    if (ours.gaps.length === 0) process.exitCode = 1;
  }
  tally.print();
}
