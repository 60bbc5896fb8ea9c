// The model card of the whole-file model, with the verdict's measured errors in both builds.
import type { Calibration } from '../../src/checks/models/calibration.ts';
import { group as groupBy } from 'd3-array';
import { formatCount } from '../../src/common/format.ts';
import { markdownTable } from '../../src/lab/markdown-table.ts';
import { isOrdinary } from '../../src/models/family/classes.ts';
import type { AlarmLevel } from '../../src/verdict/codes.ts';
import { HELLO_WORLDS_PUBLISHER } from '../corpus/hello-worlds.ts';
import { KINDS } from '../detector/calibration.ts';
import { showCounts, showShare } from '../detector/card-tables.ts';
import { groupedShare } from '../detector/figures.ts';
import { weightedByGroup } from '../detector/weights.ts';
import { alarmIn, isOrdinaryProgram, type Build } from './calibrate.ts';
import type { Case, Cases, CorpusCase } from './cases.ts';
import { containerOf, levelOfAll } from './containers.ts';

const BUILDS: Build[] = ['full', 'header-only'];
const HIGHER_THRESHOLDS = [0.98, 0.99];

interface Outcome {
  group: string;
  level?: AlarmLevel;
}

/** A row's name, and its outcomes in a build. */
type CardRow = [string, (build: Build) => Outcome[]];

function levelsTable(counted: string, rows: CardRow[]): string {
  const cells = (outcomes: Outcome[]): string[] => {
    const items = weightedByGroup(outcomes);
    const grave = groupedShare(items, ({ level }) => level === 'malware-like');
    const flagged = groupedShare(items, ({ level }) => level !== undefined);
    return [showCounts(grave), showShare(grave), showShare(flagged)];
  };
  const levels = (build: string): string[] => [
    `${build}: \`malware-like\``,
    '`suspicious` or worse',
  ];
  return markdownTable([
    ['', counted, ...levels('With the model'), ...levels('Without it')],
    ...rows.map(([name, outcomesIn]) => {
      const [full, headerOnly] = BUILDS.map((build) => cells(outcomesIn(build)));
      return [name, ...full, ...headerOnly.slice(1)];
    }),
  ]);
}

function cardTables({ corpus, images }: Cases, calibration: Calibration): Record<string, string> {
  const levelIn = (build: Build, one: Case): AlarmLevel | undefined =>
    alarmIn(build, one, calibration.thresholds)?.level;
  const byGroup = (name: string, cases: Case[]): CardRow => [
    name,
    (build) => cases.map((one) => ({ group: one.group, level: levelIn(build, one) })),
  ];
  const byFile = (name: string, cases: Case[]): CardRow =>
    byGroup(
      name,
      cases.map((one, i) => ({ ...one, group: String(i) })),
    );
  const falseAlarms = (cases: Case[]): string =>
    levelsTable('Files / publishers', [
      byGroup('All', cases),
      ...KINDS.map((name) =>
        byGroup(
          name,
          cases.filter(({ kind }) => kind === name),
        ),
      ),
    ]);

  const ordinary = corpus.filter(isOrdinaryProgram);
  const backdoors = images.filter(({ group }) => !isOrdinary(group));
  const hellos = corpus.filter(({ group }) => group === HELLO_WORLDS_PUBLISHER);
  const others = corpus.filter((one) => !hellos.includes(one));
  const packages = [...groupBy(others, (one) => one.package).values()];
  const asContainers = (name: string, some: CorpusCase[][], added: Case[][] = [[]]): CardRow => [
    name,
    (build) => {
      const extras = added.map((members) => containerOf(build, members, calibration));
      return some.flatMap((members) => {
        const container = containerOf(build, members, calibration);
        // With a backdoor added, it is the backdoors that vary most.
        return extras.map((extra, i) => ({
          group: added.length > 1 ? String(i) : members[0].package,
          level: levelOfAll(container, extra),
        }));
      });
    },
  ];
  const startingAt = (from: number): string[] => {
    const { thresholds } = calibration;
    const raised = { 'gui-exe': from, 'console-exe': from, dotnet: from };
    const suspicious = { ...thresholds.suspicious, ...raised };
    const flagged = (one: Case): boolean =>
      alarmIn('full', one, { ...thresholds, suspicious }) !== null;
    const sets: Case[][] = [
      ordinary.filter(({ unseen }) => unseen),
      ordinary.filter(({ unseen }) => !unseen),
      backdoors.map((one, i) => ({ ...one, group: String(i) })),
    ];
    return [
      String(from),
      ...sets.map((cases) => showShare(groupedShare(weightedByGroup(cases), flagged))),
    ];
  };
  const oneEach = backdoors.map((one) => [one]);
  return {
    unseen: falseAlarms(ordinary.filter(({ unseen }) => unseen)),
    seen: falseAlarms(ordinary.filter(({ unseen }) => !unseen)),
    images: levelsTable('Files', [
      byFile('Backdoors', backdoors),
      byFile(
        "The set's benign files",
        images.filter(({ group }) => isOrdinary(group)),
      ),
    ]),
    containers: levelsTable('Containers / groups', [
      asContainers('Every package', packages),
      asContainers(
        'Those wholly of unseen publishers',
        packages.filter((all) => all.every(({ unseen }) => unseen)),
      ),
      asContainers(
        'Those with 10 programs or more',
        packages.filter(({ length }) => length >= 10),
      ),
      asContainers('Every package with each backdoor added', packages, oneEach),
    ]),
    higher: markdownTable([
      ['`suspicious` for EXEs from', 'Unseen publishers', 'The others', 'Backdoors'],
      ...HIGHER_THRESHOLDS.map(startingAt),
    ]),
    hellos: markdownTable([
      ['Program', 'Score', 'Shown to do next to nothing', 'With the model', 'Without it'],
      ...hellos.map((one) => [
        one.path,
        one.wholeFile.toFixed(3),
        one.trivial ? 'yes' : '',
        ...BUILDS.map((build) => levelIn(build, one) ?? 'no alarm'),
      ]),
    ]),
  };
}

export function card(cases: Cases, calibration: Calibration): string {
  const tables = cardTables(cases, calibration);
  const { suspicious, malwareLike, agreed, signed, doubt } = calibration.thresholds;
  return `# Model card: whole-file model

Written by \`npm run train -- --data DIR --only verdict\`. [The page on models](../../../docs/models.md#from-scores-to-findings) gives the rules and the method.

The model is the published PE model of EMBER2024, by Joyce and others (KDD 2025), under Apache-2.0: 500 LightGBM trees
over 2,568 features, trained on 2.34 million files of 2023 and 2024. Bytelens does not train it, and only sets its thresholds.

The tables count the alarms that the two models raise, in a build with this model and in one without.
Signatures count; other checks, such as rules, do not. Brackets give 95% intervals from a bootstrap over groups,
widened to at least Wilson's interval for that many groups.

## Thresholds

${markdownTable([
  ['Rule', 'From'],
  ...KINDS.map((kind) => [`\`suspicious\`, ${kind}`, String(suspicious[kind])]),
  ['`suspicious`, if the header is `suspicious` or worse', String(agreed.suspicious)],
  ['`suspicious`, with a trusted signature', String(signed)],
  ['`malware-like`', String(malwareLike)],
  ['`malware-like`, if the header is too', String(agreed.malwareLike)],
  ['Not cleared', String(doubt)],
])}

## False alarms

These are the x86 and x64 files of [the corpus](../../../docs/models.md#the-corpus), without drivers, EFI programs and the hello-worlds.
Every publisher counts equally.

### Unseen publishers

They had no part in any training or threshold.

${tables.unseen}

### The other publishers

The thresholds were set on these. Each header is scored by models that left its publisher out.

${tables.seen}

## Malware found

**No recall on malware from 2026 is claimed for this model**, as we have no such files. G92MZ/DocuTraceX reports,
on 270,000 malware files of late 2024, 96.7% at a score of 0.634 and 88.5% at 0.956. We have not checked that.

We could measure only the backdoors set (github.com/suryateja0153/Malware-Classification-TensorFlow), which is old.
Its publisher overwrote every entry point, in the benign files too, and that alone looks malicious and breaks any signature.
So the first row is too optimistic. The second row is its control: benign files that were changed in the same way.
[The page on models](../../../docs/models.md#whole-file-model) gives the scores with a plausible entry point.

${tables.images}

## What a higher threshold would do

These are not used: the model's recall on recent malware is known only up to 0.956.

${tables.higher}

## Containers

Each of the corpus's ${formatCount(new Set(cases.corpus.map((one) => one.package)).size)} packages and builds, less the hello-worlds, is taken as one unsigned container.
A file that several packages ship counts in the first of them.

${tables.containers}

## Hello-worlds

One that scores under 0.5 is not looked into.

${tables.hellos}
`;
}
