// Measures the behaviour rules on the corpus, and packs them with their shares for the product.
import { join, relative } from 'node:path';
import { program } from 'commander';
import { group, mean, median } from 'd3-array';
import { levelOf, matchRules, type Behaviour } from '../../src/checks/behaviours/match.ts';
import { RuleSet } from '../../src/checks/behaviours/rule-set.ts';
import { RULES } from '../../src/checks/behaviours/rules/rules.ts';
import { walkFiles, withFileSource } from '../../src/cli/disk.ts';
import { DLL_FLAG } from '../../src/formats/pe/kind.ts';
import { labelOf } from '../../src/lab/datasets/layout.ts';
import { openSample } from '../../src/lab/datasets/sample-file.ts';
import { corpusFile, type CorpusRow } from '../corpus/rows.ts';
import { storedCorpusRows } from './stored-rows.ts';
import { observe } from './observe.ts';
import { isForTuning } from './publishers.ts';
import { writePacked } from './write-packed.ts';

interface Seen extends CorpusRow {
  behaviours: Behaviour[];
  networkIndicators: number;
}

const ruleSet = new RuleSet(RULES);
const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;
type Judged = Pick<Seen, 'behaviours' | 'size'>;
const level = ({ behaviours, size }: Judged): string | null => levelOf(behaviours, size);
const isUndecided = (file: Judged): boolean => level(file) === 'undecided';
const isFlagged = (file: Judged): boolean => level(file) !== null && !isUndecided(file);
const isProgram = ({ Characteristics }: CorpusRow): boolean => !(Characteristics & DLL_FLAG);

/** Each publisher counts once, however many files it ships. */
function shareOf(files: Seen[], test: (file: Seen) => boolean): number {
  const publishers = group(files, ({ publisher }) => publisher).values();
  return mean(publishers, (own) => mean(own, (file) => Number(test(file)))) ?? 0;
}

async function readCorpus(): Promise<Seen[]> {
  const files: Seen[] = [];
  for (const row of storedCorpusRows()) {
    const seen = await withFileSource(corpusFile(row.sha256), (file) => observe(file, ruleSet));
    const behaviours = matchRules(RULES, seen.clues);
    files.push({ ...row, behaviours, networkIndicators: seen.networkIndicators.length });
  }
  return files;
}

function reportAlarms(title: string, files: Seen[]): void {
  const flagged = files.filter(isFlagged);
  const publishers = new Set(files.map(({ publisher }) => publisher)).size;
  console.log(
    `${title}: ${flagged.length} of ${files.length} files flagged; ${percent(shareOf(files, isFlagged))} with ${publishers} publishers counting alike, ${percent(shareOf(files.filter(isProgram), isFlagged))} of programs`,
  );
  const undecided = files.filter(isUndecided);
  console.log(`  ${undecided.length} undecided; ${percent(shareOf(files, isUndecided))}`);
  for (const file of [...flagged, ...undecided]) {
    const ids = file.behaviours.map(({ rule }) => rule.id);
    console.log(`  ${file.package} ${file.path}: ${level(file)}, ${ids}`);
  }
}

/** The images are decoded in memory only. */
async function reportBackdoors(folder: string): Promise<void> {
  const files = [];
  for await (const path of walkFiles([folder])) {
    const seen = await withFileSource(path, async (file) =>
      observe(await openSample(file), ruleSet),
    );
    const label = labelOf(relative(folder, path)) === 'benign' ? 'Old benign files' : 'Backdoors';
    files.push({ label, size: seen.size, behaviours: matchRules(RULES, seen.clues) });
  }
  for (const [label, own] of group(files, (file) => file.label)) {
    const withAny = own.filter(({ behaviours }) => behaviours.length > 0).length;
    console.log(
      `${label}: ${own.filter(isFlagged).length} of ${own.length} flagged, ${own.filter(isUndecided).length} undecided, ${withAny} with a behaviour`,
    );
  }
}

const { data } = program
  .name('npm run behaviours --')
  .description('Measure and pack the behaviour rules. Run it after `npm run corpus`.')
  .option('--data <folder>', 'the folder that holds images/backdoors, to count those flagged')
  .parse()
  .opts<{ data?: string }>();

const corpus = await readCorpus();
const programs = corpus.filter(isProgram);
const heldOut = corpus.filter((file) => !isForTuning(file));
reportAlarms('For tuning', corpus.filter(isForTuning));
reportAlarms('Held out', heldOut);
const indicators = (files: Seen[]): number | undefined =>
  median(files, (file) => file.networkIndicators);
const byPublisher = group(programs, ({ publisher }) => publisher).values();
console.log(
  `Median network indicators: ${indicators(corpus)} of all files, ${indicators(programs)} of programs, ${median(byPublisher, indicators)} of publishers' programs`,
);
if (data) await reportBackdoors(join(data, 'images', 'backdoors'));

// A graver rule that stands in a rule's place counts towards its share.
const shares = RULES.map(({ id, unless }) => [
  id,
  shareOf(programs, ({ behaviours }) =>
    behaviours.some(({ rule }) => [id, unless].includes(rule.id)),
  ),
]);
await writePacked(RULES, {
  shares: Object.fromEntries(shares),
  falseAlarmRate: shareOf(heldOut, isFlagged),
});
