// The model card of the whole-file model, with the whole verdict's measured errors in both builds.
import { group as groupBy } from 'd3-array';
import { CALIBRATION } from '../../src/checks/models/calibration.ts';
import { markdownTable } from '../../src/lab/markdown-table.ts';
import { isOrdinary } from '../../src/models/family/classes.ts';
import { isFlagged } from '../../src/report/tally.ts';
import { CONTENT_SCORES, type Level } from '../../src/verdict/policy.ts';
import { KINDS } from '../detector/calibration.ts';
import { showCounts, showShare } from '../detector/card-tables.ts';
import { groupedShare } from '../detector/figures.ts';
import { weightedByGroup } from '../detector/weights.ts';
import { isOrdinaryProgram } from './calibrate.ts';
import type { Case, Cases, CorpusCase } from './cases.ts';
import { BUILDS, levelOfContainer, type Build, type Outcomes } from './outcomes.ts';

const BUILD_NAMES: Record<Build, string> = { full: 'all', bare: 'none' };
const MEASURES: Record<string, (level: Level) => boolean> = {
  '`malware-like`': (level) => level === 'malware-like',
  '`suspicious` or worse': isFlagged,
  '`not-assessed`': (level) => level === 'not-assessed',
  '`no-signs`': (level) => level === 'no-signs',
};

/** A row's name, and its levels in a build. Each group counts alike. */
type CardRow = [string, (build: Build) => { group: string; level: Level }[]];

function levelsTable(rows: CardRow[]): string {
  const lines = BUILDS.flatMap((build) =>
    rows.map(([name, levelsIn]) => {
      const items = weightedByGroup(levelsIn(build));
      const shares = Object.values(MEASURES).map((test) =>
        groupedShare(items, ({ level }) => test(level)),
      );
      return [name, BUILD_NAMES[build], showCounts(shares[0]), ...shares.map(showShare)];
    }),
  );
  return markdownTable([['', 'Downloads', 'Files / groups', ...Object.keys(MEASURES)], ...lines]);
}

function cardTables({ corpus, images }: Cases, outcomes: Outcomes): Record<string, string> {
  const rowOf = (
    name: string,
    cases: Case[],
    groupOf: (one: Case, index: number) => string = ({ group }) => group,
  ): CardRow => [
    name,
    (build) =>
      cases.map((one, i) => ({ group: groupOf(one, i), level: outcomes.get(one)![build].level })),
  ];
  const byFile = (name: string, cases: Case[]): CardRow => rowOf(name, cases, (_, i) => String(i));
  const byKind = (cases: Case[]): string =>
    levelsTable([
      rowOf('All', cases),
      ...KINDS.map((kind) =>
        rowOf(
          kind,
          cases.filter(({ scores }) => scores.kind === kind),
        ),
      ),
    ]);
  const asContainers = (name: string, packages: CorpusCase[][]): CardRow => [
    name,
    (build) =>
      packages.map((members) => ({
        group: members[0].package,
        level: levelOfContainer(members, build, outcomes),
      })),
  ];

  const ordinary = corpus.filter(isOrdinaryProgram);
  const packages = [...groupBy(ordinary, (one) => one.package).values()];
  const hellos = corpus.filter((one) => !isOrdinaryProgram(one));
  return {
    unseen: byKind(ordinary.filter(({ unseen }) => unseen)),
    seen: byKind(ordinary.filter(({ unseen }) => !unseen)),
    images: levelsTable([
      byFile(
        'Backdoors',
        images.filter(({ group }) => !isOrdinary(group)),
      ),
      byFile(
        "The set's benign files",
        images.filter(({ group }) => isOrdinary(group)),
      ),
    ]),
    containers: levelsTable([
      asContainers('Every package', packages),
      asContainers(
        'Those of unseen publishers',
        packages.filter((all) => all.every(({ unseen }) => unseen)),
      ),
    ]),
    hellos: markdownTable([
      ['Program', 'Score', 'With the downloads', 'Without them'],
      ...hellos.map((one) => [
        one.entry.path,
        one.scores.wholeFile.toFixed(3),
        ...BUILDS.map((build) => outcomes.get(one)![build].level),
      ]),
    ]),
  };
}

export function card(cases: Cases, outcomes: Outcomes): string {
  const tables = cardTables(cases, outcomes);
  const { alone, malwareLike, agreed, signed, doubt, low } = CALIBRATION.thresholds;
  const thresholds = [
    ['A header that is only `suspicious` counts', low],
    ['Not cleared, and `suspicious` with support', doubt],
    ['`suspicious` by itself: a DLL', alone.dll],
    ...Object.entries(alone.toolchains).map(([name, from]) => [
      `The same: an EXE made with ${name}`,
      from,
    ]),
    ['The same: any other EXE', alone.other],
    ['The same, at the least, with a trusted signature', signed],
    ['`malware-like`', malwareLike],
    ['`malware-like`, at the least, if the header is too', agreed],
  ];
  const [pdfAlarm, pdfDoubt] = CONTENT_SCORES.pdf.map(({ from }) => from);
  const [elfAlarm, elfDoubt] = CONTENT_SCORES.elf.map(({ from }) => from);
  return `# Model card: whole-file models

Written by \`npm run train -- --data DIR --only verdict\`. [The page on models](../../../docs/models.md#from-scores-to-findings) gives the rules and the method.

These are the published models of EMBER2024, by Joyce and others (KDD 2025), under Apache-2.0. The one for Windows programs has
500 LightGBM trees over 2,568 features, and was trained on 2.34 million files of 2023 and 2024. Bytelens only sets its thresholds.

The tables give the whole verdict, with signatures, behaviours, rule packs and the files inside, in a build with all
downloads and in one with none. Brackets give 95% intervals from a bootstrap over groups, widened to at least Wilson's
interval for that many groups.

## Thresholds

${markdownTable([['Rule', 'From'], ...thresholds.map((row) => row.map(String))])}

## Ordinary programs

These are the x86 and x64 files of [the corpus](../../../docs/models.md#the-corpus), without drivers, EFI programs and the hello-worlds.
Every publisher counts equally.

### Unseen publishers

They had no part in any training or threshold.

${tables.unseen}

### The other publishers

The thresholds were set on these, and the header detector was trained on nearly all of them, so these figures are optimistic.

${tables.seen}

### Containers

Each package is taken as one unsigned container of its programs. A file that several packages ship counts in the first of them.

${tables.containers}

### Hello-worlds

${tables.hellos}

## Malware found

**No recall on malware from 2026 is claimed**, as we have no such files. G92MZ/DocuTraceX reports, on 270,000 malware
files of late 2024, that 96.7% score 0.634 or more and 88.5% score 0.956 or more. We have not checked that.

We could measure only the backdoors set (github.com/suryateja0153/Malware-Classification-TensorFlow), which is old.
Its publisher overwrote every entry point, so each file is given a plausible one: the middle of its last code section.
That still breaks any signature, and makes a file packed with UPX look changed. The set's benign files are the control.

${tables.images}

## PDFs and ELF files

In a PDF that has no link and does nothing, the score counts for one step less, because small, simple PDFs score anywhere.

The PDF model makes a file \`suspicious\` from ${pdfAlarm}, and \`not-assessed\` from ${pdfDoubt}. G92MZ/DocuTraceX reports that
84.4% and 92.8% of harmful PDFs from late 2024 reach these scores. The ELF model makes a file \`suspicious\` from ${elfAlarm},
which the same source says 91.4% of ELF malware reaches, and \`not-assessed\` from ${elfDoubt}. We have not checked those shares.
`;
}
