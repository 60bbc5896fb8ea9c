// A fuzz target for each kind of format: its reader alone, with every child opened.
import { memorySource } from '../../src/bytes/byte-source.ts';
import { isChild } from '../../src/formats/child.ts';
import { identify } from '../../src/formats/identify.ts';
import { withLinksJudged } from '../../src/formats/links/judge.ts';
import { FIXTURES } from '../../src/testing/fixtures.ts';
import { factRows, worded } from '../../src/verdict/answer.ts';
import { readerContext } from '../reader-context.ts';
import { MUTATIONS } from './mutate.ts';
import type { Target } from './targets.ts';

/** A case through 7-Zip takes a hundred times as long as one through a reader of our own. */
const CASES: Record<keyof typeof FIXTURES, number> = {
  archives: 3000,
  code: 60_000,
  // Hashing a locked file's password takes most of their time.
  documents: 15_000,
  installers: 12_000,
  links: 15_000,
  mail: 40_000,
  native: 30_000,
  packages: 3000,
  scripts: 100_000,
  unix: 40_000,
};

async function readFormat(bytes: Uint8Array, name = ''): Promise<void> {
  const { file, identity, format } = await identify(name, memorySource(bytes));
  const context = readerContext(bytes.length);
  const reading = withLinksJudged(await format.read(file, context));
  const { facts, findings = [], gaps = [], parts = [] } = reading;
  const subject = { name, ...identity };
  factRows(facts);
  for (const item of [...findings, ...gaps]) worded(item, subject);
  for await (const part of parts) {
    if (isChild(part)) await part.open();
    else worded(part, subject);
  }
}

export const FORMAT_TARGETS = Object.fromEntries(
  Object.entries(FIXTURES).map(([kind, builders]): [string, Target] => [
    kind,
    {
      fixtures: Object.entries(builders).map(([name, build]) => ({ name, bytes: build() })),
      mutations: MUTATIONS.binary,
      cases: CASES[kind as keyof typeof FIXTURES],
      mostRefused: 0.5,
      read: readFormat,
    },
  ]),
);
