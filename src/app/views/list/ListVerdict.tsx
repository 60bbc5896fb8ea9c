// One verdict for all the input files, shown at the top of the page.
import type { JSX } from 'react';
import { countOf, formatCount } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { gravityOf } from '../../../report/row.ts';
import { isFlagged } from '../../../report/tally.ts';
import { LEVEL_NAMES } from '../../../verdict/wording/levels.ts';
import { isProvisional, type ListedRow } from '../../state/listed-row.ts';
import { go } from '../../state/navigation.ts';
import type { Scan, ScanState } from '../../state/scan.ts';
import { quoted } from '../ui/inert.ts';

function Banner(props: {
  level: string;
  name: string;
  headline: string;
  text: string;
  onOpen?(): void;
}): JSX.Element {
  const { level, name, headline, text, onOpen } = props;
  return (
    <section className="verdict" data-level={level}>
      <div>
        <p className="level">{name}</p>
        <h2>{headline}</h2>
        <p>{text}</p>
        {onOpen && (
          <button className="link" onClick={onOpen}>
            Open that file's report
          </button>
        )}
      </div>
    </section>
  );
}

/** One row per input file. A stopped file has none, so a flagged inner file is used instead. */
function verdictRows(rows: ListedRow[]): ListedRow[] {
  const byOrigin: ListedRow[] = [];
  for (const row of rows) {
    if (row.route.length === 0 || isFlagged(row.level)) byOrigin[row.origin] = row;
  }
  return byOrigin.filter(Boolean);
}

const isSettled = (row: ListedRow): boolean => !isProvisional(row) && row.level === 'no-signs';

export function ListVerdict({ scan, state }: { scan: Scan; state: ScanState }): JSX.Element | null {
  const { rows, running, unchecked } = state;
  if (running && unchecked > 0) return null;
  const answers = verdictRows(rows);
  const total = countOf(scan.files.length, 'file');
  const flagged = answers.filter(({ level }) => isFlagged(level));
  if (flagged.length > 0) {
    const worst = flagged.reduce((a, b) => (gravityOf(b) > gravityOf(a) ? b : a));
    const isOne = flagged.length === 1;
    return (
      <Banner
        level={worst.outcome}
        name={LEVEL_NAMES[worst.level]}
        headline={`${formatCount(flagged.length)} of these ${total} ${isOne ? 'needs' : 'need'} your attention`}
        text={`${printable(worst.name)}: ${quoted(worst.remark)} ${isOne ? 'Read this file’s report before you open the file.' : 'Read the report of each flagged file below before you open that file.'}`}
        onOpen={() => go({ scan, file: worst })}
      />
    );
  }
  if (running) return null;
  const unsettled = scan.files.length - answers.filter(isSettled).length;
  if (unsettled > 0) {
    return (
      <Banner
        level="not-assessed"
        name={LEVEL_NAMES['not-assessed']}
        headline={`Bytelens could not assess ${formatCount(unsettled)} of these ${total}`}
        text="No file was flagged, but that does not mean that all of them are harmless. Each file’s report says what could not be checked, and what to do."
      />
    );
  }
  const runsNothing = answers.every(({ isInert }) => isInert);
  return (
    <Banner
      level="no-signs"
      name={LEVEL_NAMES['no-signs']}
      headline={
        runsNothing ? `None of these ${total} can run` : `No signs of malware in these ${total}`
      }
      text="This is not a guarantee. Use these files only if you were expecting them and know where they came from."
    />
  );
}
