// Measures how well each feature finds a file's relatives, and writes the product's thresholds.
import { program } from 'commander';
import { wholeNumber } from '../../src/cli/arguments.ts';
import { formatCount } from '../../src/common/format.ts';
import { MAX_SEED } from '../../src/common/lab-limits.ts';
import { startWasm } from '../../src/ml/wasm.ts';
import { prepareNetworks } from '../networks/prepare.ts';
import { writeFormatted } from '../write-formatted.ts';
import { calibrate, tryLibraries } from './calibrate.ts';
import { Observer, type Observed } from './observe.ts';
import { pairsBySet, SETS, type Pairs } from './pairs.ts';
import { chooseForSalting, SALT_PERCENTS, saltingOpener } from './salted.ts';
import { chooseSamples, type Half } from './samples.ts';
import { allScorers, cheapScorers, recallTable } from './tables.ts';

const TITLES = { families: 'Backdoor families', programs: 'Builds of one program' };

const { data, seed } = program
  .name('npm run resemblance --')
  .description('Measure resemblance. It needs the corpus, and about 6 minutes the first time.')
  .requiredOption('--data <folder>', 'the folder that holds images/backdoors/')
  .option('--seed <number>', 'the random seed', wholeNumber(MAX_SEED), 1)
  .parse()
  .opts<{ data: string; seed: number }>();

function countSet(files: Observed[], set: Observed['set']): string {
  const own = files.filter((file) => file.set === set);
  const makers = new Set(own.map(({ maker }) => maker)).size;
  return `${formatCount(own.length)} files of ${makers} ${set === 'families' ? 'families' : 'publishers'}`;
}

const samples = await chooseSamples(data, seed);
const observer = new Observer(saltingOpener(samples, seed), seed);
const inHalf = (wanted: Half): typeof samples => samples.filter(({ half }) => half === wanted);

const tuning = await observer.observe(inHalf('tuning'), 0, false);
const calibration = calibrate(tuning);
await writeFormatted('src/features/resemblance.json', JSON.stringify(calibration));

const test = await observer.observe(inHalf('test'), 0, false);
const inUse = `## The measures in use

The whole test half: ${countSet(test, 'families')}, and ${countSet(test, 'programs')}.

${recallTable(
  cheapScorers(calibration),
  pairsBySet(test).map((pairs, i) => [TITLES[SETS[i]], pairs]),
)}

## In a library

Recall at the thresholds that were set on the ${formatCount(tuning.length)} files of the tuning half. Libraries are drawn at
random from the ${formatCount(test.length)} files of the test half, which also has large and old ordinary programs, and the rest are
looked up in them. Any match with another family's or publisher's file counts as false.

${tryLibraries(test, calibration)}`;
console.log(inUse);

await prepareNetworks();
await startWasm();
const forNetworks = (half: Half): typeof samples => inHalf(half).filter((one) => one.forNetworks);
const scorers = allScorers(await observer.observe(forNetworks('tuning'), 0, true), calibration);
const clean = await observer.observe(forNetworks('test'), 0, true);
const toSalt = chooseForSalting(forNetworks('test'));
const levels: [string, Pairs[]][] = [['Clean', pairsBySet(clean)]];
for (const percent of SALT_PERCENTS) {
  levels.push([
    `${percent}% salt`,
    pairsBySet(clean, await observer.observe(toSalt, percent, true)),
  ]);
}
const salted = SETS.map(
  (set, i) => `## ${TITLES[set]}: all measures, clean and salted

${countSet(clean, set)}. Of those, ${toSalt.filter((one) => one.set === set).length} are salted and compared with the clean others.

${recallTable(
  scorers,
  levels.map(([title, sets]) => [title, sets[i]]),
)}`,
);

const opening = `# Resemblance, measured

Written by \`npm run resemblance -- --data DIR --seed ${seed}\`. [The page on models](../../docs/models.md#resemblance)
gives the method. Figures are recall in percent on the test half, with 95% intervals, and at 1% false
matches unless a table says otherwise.`;
await writeFormatted('src/features/resemblance-card.md', [opening, inUse, ...salted].join('\n\n'));
