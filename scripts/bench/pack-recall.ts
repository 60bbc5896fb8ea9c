// How many labelled samples the packs match. Byte images are decoded in memory only.
import { readFileSync } from 'node:fs';
import { startYara } from '../../src/checks/rules/engine.ts';
import { PackSet } from '../../src/checks/rules/packs/pack-set.ts';
import { entriesAt } from '../../src/cli/entries.ts';
import { openSample } from '../../src/lab/datasets/sample-file.ts';
import { builtPacks, YARA_WASM } from './published-rules.ts';
import { Tally } from './tally.ts';

export async function packRecall(): Promise<void> {
  if (!process.env.SAMPLES) return console.log('Set SAMPLES to a folder of <label>/<sample>.');
  startYara(readFileSync(YARA_WASM));
  const packs = new PackSet(await builtPacks());
  const tally = new Tally();
  for (const { path, open } of await entriesAt(process.env.SAMPLES)) {
    const bytes = await open(async (file) => {
      const sample = await openSample(file);
      return sample.read(0, sample.size);
    });
    const families = (await packs.match(bytes, path)).map(({ family }) => family);
    tally.add(`${path.split('/')[0]}: ${families.join(', ') || 'no match'}`);
  }
  tally.print();
}
