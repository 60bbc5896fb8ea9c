// The tables of the detector's model card.
import type { ScoredLevel } from '../../src/checks/models/answers.ts';
import { formatCount } from '../../src/common/format.ts';
import { hasGoHeader } from '../../src/formats/pe/kind.ts';
import { levelOf } from '../../src/models/detector/scoring.ts';
import { markdownTable } from '../../src/lab/markdown-table.ts';
import { KINDS, type ScoredSample } from './calibration.ts';
import {
  aucFigure,
  bazaar,
  both,
  ordinaryProgram,
  ransomware,
  shareFigure,
  tableOrdinary,
  type Figure,
  type Selection,
} from './figures.ts';
import { BAZAAR, RANSOMWARE, SOURCES } from './sources.ts';
import { stubLikeness } from './stub-like.ts';
import type { Trained } from './train.ts';

const ofKind =
  (name: string): Selection =>
  ({ kind }) =>
    kind === name;
export const gui = ofKind('gui-exe');

function shown(figure: Figure, format: (value: number) => string, unit = ''): string {
  if (!figure) return 'no rows';
  return `${format(figure.value)}${unit} (${format(figure.low)} to ${format(figure.high)})`;
}

export const showAuc = (figure: Figure): string =>
  shown(figure, (value) => value.toFixed(3)) +
  (figure ? `, n = ${formatCount(figure.groups)}` : '');
export const showShare = (figure: Figure): string =>
  shown(figure, (value) => (100 * value).toFixed(1), '%');
export const showCounts = (figure: Figure): string =>
  figure ? `${formatCount(figure.rows)} / ${formatCount(figure.groups)}` : '0';

type Measure = (samples: ScoredSample[]) => string;

/** The card's tables, each on the test groups and out of fold. */
export function cardTables({
  detector,
  test,
  outOfFold,
}: Trained): Record<'headline' | 'aucByKind' | 'falseAlarms' | 'toolchains' | 'recall', string> {
  const all = [...test, ...outOfFold];
  const stubLike = stubLikeness(all);
  const level = ({ score, kind, header }: ScoredSample): ScoredLevel =>
    hasGoHeader(header) ? 'no-signs' : levelOf(score, detector.calibration[kind]);
  const malwareLike = (sample: ScoredSample): boolean => level(sample) === 'malware-like';
  const flagged = (sample: ScoredSample): boolean => level(sample) !== 'no-signs';

  const area =
    (malware: Selection, ordinary: Selection): Measure =>
    (samples) =>
      showAuc(aucFigure(samples, [malware, ordinary]));
  const share =
    (selection: Selection, passes: typeof flagged): Measure =>
    (samples) =>
      showShare(shareFigure(samples, selection, passes));
  const onBoth = (measure: Measure): string[] => [measure(test), measure(outOfFold)];
  const stubsMissed = (passes: typeof flagged): Measure =>
    share(bazaar, (sample) => passes(sample) && !stubLike(sample));

  const levels = (rows: [string, Selection][]): string =>
    markdownTable([
      [
        '',
        ...['Test', 'Out of fold'].flatMap((part) => [
          `${part}: rows / groups`,
          '`malware-like`',
          '`suspicious` or worse',
        ]),
      ],
      ...rows.map(([name, selection]) => [
        name,
        ...[test, outOfFold].flatMap((samples) => {
          const figures = [malwareLike, flagged].map((passes) =>
            shareFigure(samples, selection, passes),
          );
          return [showCounts(figures[0]), ...figures.map(showShare)];
        }),
      ]),
    ]);
  const byKind = (name: string, selection: Selection): [string, Selection][] => [
    [name, selection],
    ...KINDS.map((kind): [string, Selection] => [
      `${name}, ${kind}`,
      both(selection, ofKind(kind)),
    ]),
  ];
  const toolchains = new Set(
    all.filter(ordinaryProgram).map(({ origin }) => origin?.toolchain ?? ''),
  );
  const olderSources = SOURCES.filter(({ id }) =>
    all.some(({ pool, source }) => pool === 'old-malware' && source === id),
  );

  return {
    headline: markdownTable([
      ['', 'Aim', 'Test', 'Out of fold'],
      [`AUC, ${BAZAAR} against the corpus`, '', ...onBoth(area(bazaar, ordinaryProgram))],
      [
        'The same among GUI programs',
        '',
        ...onBoth(area(both(bazaar, gui), both(ordinaryProgram, gui))),
      ],
      [`${BAZAAR} called \`malware-like\``, '', ...onBoth(share(bazaar, malwareLike))],
      [`${BAZAAR} called \`suspicious\` or worse`, '50%', ...onBoth(share(bazaar, flagged))],
      [`${RANSOMWARE} called \`suspicious\` or worse`, '', ...onBoth(share(ransomware, flagged))],
      [
        'The corpus called `malware-like`',
        'at most 0.5%',
        ...onBoth(share(ordinaryProgram, malwareLike)),
      ],
      [
        'The corpus called `suspicious` or worse',
        'at most 3%',
        ...onBoth(share(ordinaryProgram, flagged)),
      ],
      [`${BAZAAR} rows that look like stock stubs`, '', ...onBoth(share(bazaar, stubLike))],
      ['`malware-like`, with those as misses', '', ...onBoth(stubsMissed(malwareLike))],
      ['`suspicious` or worse, with those as misses', '', ...onBoth(stubsMissed(flagged))],
    ]),
    aucByKind: markdownTable([
      [
        `${BAZAAR} against`,
        'The corpus: test',
        'Out of fold',
        "The tables' ordinary rows: test",
        'Out of fold',
      ],
      ...KINDS.map((kind) => [
        kind,
        ...[ordinaryProgram, tableOrdinary].flatMap((ordinary) =>
          onBoth(area(both(bazaar, ofKind(kind)), both(ordinary, ofKind(kind)))),
        ),
      ]),
    ]),
    falseAlarms: levels([...byKind('Corpus', ordinaryProgram), ...byKind('Tables', tableOrdinary)]),
    toolchains: levels(
      [...toolchains]
        .sort()
        .map((name) => [name, both(ordinaryProgram, ({ origin }) => origin?.toolchain === name)]),
    ),
    recall: levels([
      ...byKind(BAZAAR, bazaar),
      [RANSOMWARE, ransomware],
      ...olderSources.map(({ id }): [string, Selection] => [
        id,
        ({ malware, source }) => malware && source === id,
      ]),
    ]),
  };
}
