// Compares a report's evidence with pefile's reading of the same files.
import { readFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import type { WordedEvidence } from '../../src/verdict/wording/evidence.ts';
import { evidenceOf } from '../../src/testing/evidence-of.ts';
import { corpusFile, readCorpusRows } from '../../training/corpus/rows.ts';
import { askPython } from './measure.ts';
import { sampleByPublisher } from './sample-rows.ts';
import { Tally } from './tally.ts';

const FILES_A_PUBLISHER = 4;

function comparable({ resources, version, rich, debug, tls, mitigations }: WordedEvidence): object {
  return {
    resources: resources.map(({ name, language, offset, size }) => [name, language, offset, size]),
    versionStrings: Object.fromEntries(
      version?.strings.map(({ name, value }) => [name, value]) ?? [],
    ),
    fileVersion: version?.fileVersion ?? null,
    richHash: rich?.hash ?? null,
    debugPath: debug?.path ?? null,
    callbacks: tls?.callbacks ?? [],
    stackCookie: mitigations.some(({ name, enabled }) => name === 'Stack cookie' && enabled),
  };
}

export async function evidenceAgreement(): Promise<void> {
  const rows = sampleByPublisher(readCorpusRows(), FILES_A_PUBLISHER);
  const readings = askPython<Record<string, unknown>>(
    'pefile_evidence.py',
    rows.map(({ sha256 }) => corpusFile(sha256)),
  );

  const tally = new Tally();
  for (const [i, row] of rows.entries()) {
    const evidence = await evidenceOf(await readFile(corpusFile(row.sha256)));
    const theirs = readings[i];
    for (const [part, ours] of Object.entries(comparable(evidence))) {
      const agrees = isDeepStrictEqual(ours, theirs[part]);
      tally.add(`${part} ${agrees ? 'agrees' : 'differs'}`);
      if (!agrees) console.log(`${row.sha256.slice(0, 12)} ${row.package} ${row.path}: ${part}`);
    }
    for (const note of evidence.notes) tally.add(`note: ${note}`);
    if (evidence.rich) tally.add(`Rich checksum matches: ${evidence.rich.checksumMatches}`);
  }
  tally.print();
}
