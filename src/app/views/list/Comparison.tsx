// Two files of a list, side by side.
import { useEffect, useRef, type JSX } from 'react';
import { reportRows } from '../../../report/report-rows.ts';
import { formatCount } from '../../../common/format.ts';
import { qualifiedNames } from '../../../formats/pe/import-names.ts';
import { printable } from '../../../common/printable.ts';
import type { Analysis } from '../../../scan/analysis.ts';
import { idOf, type ListedRow } from '../../state/listed-row.ts';
import { openRow, type OpenedFile } from '../../state/open-row.ts';
import type { Scan } from '../../state/scan.ts';
import { FileMap } from '../pictures/FileMap.tsx';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Names } from '../ui/Names.tsx';
import { useRemembered } from '../ui/use-remembered.ts';

const COMPARED = [
  'Verdict',
  'Type',
  'Signature',
  'Made with',
  'Family',
  'Sections',
  'Imphash',
  'Texture',
  'SHA-256',
];

function Differences({ sides }: { sides: Required<Analysis>[] }): JSX.Element {
  const rows = sides.map(({ report }) => [
    ...reportRows(report)
      .filter(([name]) => name !== 'Signature')
      .map(([name, text]) => [name === 'WARNING' ? 'Verdict' : name, text]),
    ['Signature', report.signature?.summary ?? ''],
  ]);
  const compared = COMPARED.map((label) => {
    const [left, right] = rows.map((own) =>
      printable(own.flatMap(([name, text]) => (name === label ? text : [])).join(' ')),
    );
    return { label, left, right };
  })
    .filter(({ left, right }) => left || right)
    .sort((a, b) => Number(a.left === a.right) - Number(b.left === b.right));
  const imports = sides.map(({ report }) => new Set(qualifiedNames(report.pe?.imports ?? [])));
  return (
    <>
      <div className="columns">
        {sides.map(({ report, pictures }, side) => (
          <div key={side}>
            <h3>{printable(report.file.name)}</h3>
            <FileMap report={report} pictures={pictures} kind="byteImage" />
          </div>
        ))}
      </div>
      {compared.map(({ label, left, right }) => (
        <div key={label} className="pair" data-same={left === right}>
          <h3>
            {label} {left === right && <span className="muted">the same</span>}
          </h3>
          <p>{left || 'None'}</p>
          <p>{right || 'None'}</p>
        </div>
      ))}
      <div className="pair">
        {imports.map((own, side) => {
          const only = [...own].filter((name) => !imports[1 - side].has(name));
          return (
            <Disclosure key={side} title="Imports only here" hint={formatCount(only.length)}>
              <Names names={only} />
            </Disclosure>
          );
        })}
      </div>
    </>
  );
}

function useSide(scan: Scan, row: ListedRow): OpenedFile | undefined {
  // Remembered, so that the rows below are where they were when the user comes back.
  const [known, setKnown] = useRemembered<{ row?: ListedRow; opened?: OpenedFile }>(
    `side ${idOf(row)}`,
    {},
  );
  const isDone = known.row === row && known.opened?.complete;
  useEffect(() => {
    if (isDone) return;
    const controller = new AbortController();
    void openRow(
      scan,
      row,
      (opened) => opened.complete && setKnown({ row, opened }),
      controller.signal,
    );
    return () => controller.abort();
  }, [scan, row, isDone, setKnown]);
  return known.opened;
}

interface Props {
  scan: Scan;
  pair: ListedRow[];
  onClose(): void;
}

export function Comparison({ scan, pair, onClose }: Props): JSX.Element {
  const sides = [useSide(scan, pair[0]), useSide(scan, pair[1])];
  const ready = sides.filter((side): side is OpenedFile & Required<Analysis> =>
    Boolean(side?.pictures),
  );
  const error = sides.find((side) => side?.problem)?.problem;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // Coming back from a report puts the focus on a row, where it must stay.
    if (!document.activeElement?.matches('.listed-file > button')) heading.current?.focus();
  }, []);
  return (
    <section className="inset" aria-label="Comparison">
      <div className="file-bar">
        <h2 ref={heading} tabIndex={-1}>
          Side by side
        </h2>
        <button onClick={onClose}>Close</button>
      </div>
      {ready.length === 2 ? <Differences sides={ready} /> : <p>{error ?? 'Reading both files…'}</p>}
    </section>
  );
}
