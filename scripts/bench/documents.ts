// False alarms on ordinary documents, and their facts and speed against olevba and pdfid.
// SAMPLE_FOLDERS names the folders to take them from, as PATH does.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { delimiter } from 'node:path';
import { sum } from 'd3-array';
import { memorySource } from '../../src/bytes/byte-source.ts';
import { decodeText } from '../../src/bytes/text.ts';
import { walkFiles } from '../../src/cli/disk.ts';
import { isChild } from '../../src/formats/child.ts';
import type { Reading } from '../../src/formats/format.ts';
import { identify } from '../../src/formats/identify.ts';
import { extensionOf } from '../../src/formats/names.ts';
import { scanBytes } from '../../src/testing/scan-bytes.ts';
import { readerContext } from '../reader-context.ts';
import { askPython, cpuMilliseconds, printRace } from './measure.ts';
import { Tally } from './tally.ts';

const KINDS = Object.entries({
  PDF: /^pdf$/,
  RTF: /^rtf$/,
  'Old Office': /^(doc|xls|xla|ppt)$/,
  'New Office': /^(doc[xm]|xl[sa][xmb]|ppt[xm])$/,
  OpenDocument: /^o[dt][tspg]$/,
});
/** pdfid reads a byte at a time, and would take many minutes over the larger ones. */
const MAX_PDFID_BYTES = 250e3;
const MOST_SUSPICIOUS = 0.02;

interface Peer {
  found: { sources: string[]; starts: string[] } & Record<string, number>;
  milliseconds: number;
}

const kindOf = (path: string): string | undefined =>
  KINDS.find(([, extensions]) => extensions.test(extensionOf(path)))?.[0];

async function distinctDocuments(): Promise<string[]> {
  const byHash = new Map<string, string>();
  for await (const path of walkFiles(
    (process.env.SAMPLE_FOLDERS ?? '../shared/samples/public').split(delimiter),
  )) {
    if (kindOf(path))
      byHash.set(createHash('sha256').update(readFileSync(path)).digest('hex'), path);
  }
  return [...byHash.values()].sort();
}

async function timedReading(path: string): Promise<{ reading: Reading; milliseconds: number }> {
  const start = cpuMilliseconds();
  const { file, format } = await identify(path, memorySource(readFileSync(path)));
  const context = readerContext(file.source.size);
  const reading = await format.read(file, context).catch(() => ({}));
  return { reading, milliseconds: cpuMilliseconds() - start };
}

/** Without what the two decode differently or olevba leaves in: blanks, accents and attributes. */
const comparable = (sources: string[]): string =>
  sources
    .map((source) => source.replace(/^Attribute .*$/gm, '').replace(/[^!-~]/g, ''))
    .sort()
    .join();

async function compareMacros({ parts = [], facts }: Reading, { found }: Peer): Promise<string[]> {
  const sources: string[] = [];
  for await (const part of parts) {
    const opened = isChild(part) && part.name.endsWith('.vba') && (await part.open());
    if (opened && 'read' in opened) sources.push(decodeText(await opened.read(0, opened.size)));
  }
  if (sources.length + found.sources.length === 0) return ['olevba: agrees on no macros'];
  const starts = (facts?.document?.autoStarts.length ?? 0) > 0;
  return [
    `olevba: ${comparable(sources) === comparable(found.sources) ? 'agrees' : 'differs'} on the source`,
    `olevba: ${starts === found.starts.length > 0 ? 'agrees' : 'differs'} on starting by itself`,
  ];
}

/** pdfid counts words in the raw bytes, so it cannot see into object streams. */
function compareKeywords({ facts }: Reading, { found }: Peer): string[] {
  const { counts, commands = [], hasForm } = facts?.document ?? {};
  const pairs = Object.entries({
    scripts: [Boolean(counts?.macros), found['/JS'] > 0],
    attachments: [Boolean(counts?.files), found['/EmbeddedFile'] > 0],
    launches: [commands.length > 0, found['/Launch'] > 0],
    forms: [Boolean(hasForm), found['/AcroForm'] > 0],
  });
  return pairs.map(([fact, [ours, theirs]]) => {
    const isUnseen = ours && !theirs && found['/ObjStm'] > 0;
    return `pdfid: ${ours === theirs ? 'agrees' : isUnseen ? 'cannot see object streams' : 'differs'} on ${fact}`;
  });
}

async function compare(paths: string[], peerName: string, tally: Tally): Promise<void> {
  if (paths.length === 0) return;
  const peers = askPython<Peer>('documents.py', paths);
  let ours = 0;
  for (const [i, path] of paths.entries()) {
    const { reading, milliseconds } = await timedReading(path);
    ours += milliseconds;
    const outcomes = peers[i].found
      ? await (peerName === 'pdfid' ? compareKeywords : compareMacros)(reading, peers[i])
      : [`${peerName}: cannot read it`];
    for (const outcome of outcomes) {
      tally.add(outcome);
      if (outcome.includes('differs')) console.log(`  ${path}: ${outcome}`);
    }
  }
  printRace(
    `CPU time for ${paths.length} files`,
    ours,
    peerName,
    sum(peers, (peer) => peer.milliseconds),
  );
}

export async function documents(): Promise<void> {
  const all = await distinctDocuments();
  const tally = new Tally();
  for (const [kind] of KINDS) {
    const paths = all.filter((path) => kindOf(path) === kind);
    let suspicious = 0;
    for (const path of paths) {
      const [{ verdict, gaps }] = await scanBytes(path, readFileSync(path));
      tally.add(`${kind}: ${verdict.level}${gaps.length > 0 ? ', with a gap' : ''}`);
      if (verdict.level !== 'no-signs')
        console.log(`  ${path}: ${verdict.level}. ${verdict.headline}. ${verdict.explanation}`);
      if (verdict.level === 'suspicious') suspicious++;
      if (verdict.level === 'malware-like') process.exitCode = 1;
    }
    if (suspicious > MOST_SUSPICIOUS * paths.length) process.exitCode = 1;
  }
  await compare(
    all.filter((path) => kindOf(path)!.endsWith('Office')),
    'olevba',
    tally,
  );
  await compare(
    all.filter((path) => kindOf(path) === 'PDF' && statSync(path).size <= MAX_PDFID_BYTES),
    'pdfid',
    tally,
  );
  tally.print();
}
