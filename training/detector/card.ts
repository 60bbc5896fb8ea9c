// Writes the detector's model card.
import { formatCount, formatPercent } from '../../src/common/format.ts';
import { markdownTable } from '../../src/lab/markdown-table.ts';
import { rocPicture } from './roc-picture.ts';
import { rocCurve } from '../../src/lab/statistics/roc.ts';
import { BASELINE_EPOCHS } from './baseline.ts';
import { KINDS, type ScoredSample } from './calibration.ts';
import { cardTables, gui, showAuc } from './card-tables.ts';
import { aucFigure, bazaar, both, ordinaryProgram, weighted, type Selection } from './figures.ts';
import { BAZAAR, CORPUS, SOURCES } from './sources.ts';
import type { Trained } from './train.ts';

export interface Measured extends Trained {
  seed: number;
  /** The paper's MODEL1 on the test rows. */
  baseline: ScoredSample[];
  /** The detector's recipe trained without the corpus, on the test rows and the whole corpus. */
  withoutCorpus: ScoredSample[];
}

const PICTURE = 'roc.svg';
const ALL_KINDS: [Selection, Selection] = [bazaar, ordinaryProgram];
const GUI_ONLY: [Selection, Selection] = [both(bazaar, gui), both(ordinaryProgram, gui)];

function picture({ test, outOfFold, baseline }: Measured): string {
  const curves: [string, ScoredSample[], [Selection, Selection]][] = [
    ['Test', test, ALL_KINDS],
    ['Out of fold', outOfFold, ALL_KINDS],
    ['Out of fold, GUI programs', outOfFold, GUI_ONLY],
    ['MODEL1, test', baseline, ALL_KINDS],
  ];
  return rocPicture(
    curves.map(([name, samples, [malware, ordinary]]) => ({
      name,
      points: rocCurve(weighted(samples, malware), weighted(samples, ordinary)),
    })),
  );
}

function comparison({ baseline, withoutCorpus }: Measured): string {
  const areas = (samples: ScoredSample[]): string[] =>
    [ALL_KINDS, GUI_ONLY].map((sides) => showAuc(aucFigure(samples, sides)));
  return markdownTable([
    [`AUC, ${BAZAAR}'s test rows against the corpus`, 'All kinds', 'GUI programs'],
    [
      `The paper's MODEL1, ${BASELINE_EPOCHS} epochs on the pooled tables (test publishers)`,
      ...areas(baseline),
    ],
    [
      'This recipe with the whole corpus left out of training (all publishers)',
      ...areas(withoutCorpus),
    ],
  ]);
}

function thresholds({ detector }: Measured): string {
  return markdownTable([
    [
      'Kind',
      '`suspicious` from',
      'Ordinary files that reach it',
      '`malware-like` from',
      'Ordinary files that reach it',
      'Ordinary files',
      '2026 malware left at `no-signs`',
      'Malware rows',
    ],
    ...KINDS.map((kind) => {
      const { thresholds, falseAlarms, ordinaryFiles, missed, malwareFiles } =
        detector.calibration[kind];
      const levels = (['suspicious', 'malwareLike'] as const).flatMap((level) => [
        thresholds[level].toFixed(3),
        formatPercent(falseAlarms[level]),
      ]);
      return [
        kind,
        ...levels,
        formatCount(ordinaryFiles),
        formatPercent(missed),
        formatCount(malwareFiles),
      ];
    }),
  ]);
}

function credits({ test, outOfFold }: Measured): string {
  const corpus = {
    id: CORPUS,
    period: 'the package versions pinned in corpus/packages.txt',
    credit: "the packages' publishers",
    licence: 'header fields only; no binary is redistributed',
  };
  const all = [...test, ...outOfFold];
  return markdownTable([
    ['Source', 'Ordinary rows', 'Malware rows', 'Age', 'Credit and public source', 'Licence seen'],
    ...[corpus, ...SOURCES].map(({ id, period, credit, licence }) => {
      const counts = [false, true].map((label) =>
        formatCount(all.filter(({ source, malware }) => source === id && malware === label).length),
      );
      return [id, ...counts, period, credit, licence];
    }),
  ]);
}

/** The model card and its picture, by file name. */
export function cardFiles(measured: Measured): Record<string, string> {
  const { shape, members, forest } = measured.detector;
  const tables = cardTables(measured);
  const card = `# Model card: header detector

Written by \`npm run train -- --data DIR --only detector --seed ${measured.seed}\`. docs/models.md gives the method.

The detector scores a Windows program by the fields of its COFF and optional headers. It averages
${members.length} 1D-CNNs (${shape.length} inputs of ${shape.channels} channels, ${shape.filters} filters of width ${shape.kernelSize}, ${shape.dense} dense units) with a forest of ${forest.length} trees.
It is a first look, and never shows that a file is safe: it reads no code, and malware can copy an ordinary header.
It does not read \`CheckSum\`, so every figure here is the same with checksums filled in.

## How to read the figures

- **Test** is the shipped detector on the fifth of the groups that nothing was trained or tuned on. It is small, so its intervals are wide.
- **Out of fold** is the other four fifths, each row scored by one network and one forest that left its group out.
  The recipe and the thresholds were chosen on these scores, which flatters them.
- A group is a publisher for the corpus, a set of build settings for the tables' ordinary rows, and a build for malware.
  Ordinary files count by group and malware by row. The corpus's stock stubs are left out, since they are not judged.
  Go's fixed header is not judged either: such a row raises no alarm, so as malware it counts as missed.
- Brackets give 95% intervals from a bootstrap over groups. For shares they are widened to at least Wilson's interval for that many groups.
  Beside an AUC, n is the number of ordinary groups; with only a few, the interval is too narrow.

## Headline

${tables.headline}

A stock stub, such as an NSIS installer, is \`not-assessed\` as a file, but a table row cannot show that it is one.
A row counts as looking like one if its processor, subsystem, linker, sections and code size resemble a stub in the corpus.

![ROC curves of ${BAZAAR} against the corpus](${PICTURE})

The AUC over all kinds owes much to the kinds themselves: packages ship console tools and DLLs, and malware has windows. Within a kind:

${tables.aucByKind}

${comparison(measured)}

## Thresholds

These are the rates that a report quotes. They rest on test and out-of-fold rows together, with the corpus and the tables counting half each.
The malware is bazaar-2026 without Go's header and the rows that look like stock stubs.

${thresholds(measured)}

## False alarms by kind

${tables.falseAlarms}

## False alarms in the corpus by toolchain

${tables.toolchains}

## Malware found, by source and kind

${tables.recall}

## Data

Rows are counted after repeats and other processors and subsystems were dropped. Labels are the tables' own; the corpus is taken as ordinary because of who published it.
Only ${BAZAAR} holds current malware, so expect recall to fall as malware changes.

${credits(measured)}
`;
  return { 'card.md': card, [PICTURE]: picture(measured) };
}
