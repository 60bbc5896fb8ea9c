// Times the PE parser.
import { readFileSync } from 'node:fs';
import { sum } from 'simple-statistics';
import { memorySource } from '../../src/bytes/byte-source.ts';
import { parseLayout, parsePe, type PeLayout } from '../../src/formats/pe/parse.ts';
import { corpusSample, milliseconds, printRace, pythonPeer } from './measure.ts';

export async function parserSpeed(): Promise<void> {
  const files = corpusSample(1);
  let ours = 0;
  for (const file of files) {
    const source = memorySource(readFileSync(file));
    ours += await milliseconds(async () =>
      parsePe(source, (await parseLayout(source)) as PeLayout),
    );
  }
  printRace(`Tables of ${files.length} files`, ours, 'pefile', sum(pythonPeer('tables', files)));
}
