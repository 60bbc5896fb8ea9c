import { useEffect, useRef, useState, type JSX } from 'react';
import type { Analysis } from '../../../scan/analyze.ts';
import type { PickedFile } from '../../../bytes/entry.ts';
import { messageOf } from '../../../common/errors.ts';
import { reportRows } from '../../../report/report-rows.ts';
import { formatCount } from '../../../common/format.ts';
import { qualifiedNames } from '../../../formats/pe/import-names.ts';
import { printable } from '../../../common/printable.ts';
import { FileMap } from '../analyze/FileMap.tsx';
import { useAnalysis } from '../analyze/use-analysis.ts';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Names } from '../ui/Names.tsx';
import { fileOf } from '../../state/batch.ts';
import type { Row } from '../../state/row.ts';

const COMPARED = [
  'WARNING',
  'Type',
  'Verdict',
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
    ...reportRows(report).filter(([name]) => name !== 'Signature'),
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
        <div
          key={label}
          className="pair"
          data-same={left === right}
          data-level={label === 'WARNING' ? 'alert' : undefined}
        >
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

export function Comparison({ pair, onClose }: { pair: Row[]; onClose(): void }): JSX.Element {
  const [files, setFiles] = useState<PickedFile[]>([]);
  const [unpackError, setUnpackError] = useState<string>();
  const [first, second] = pair;
  useEffect(() => {
    Promise.all([first, second].map(fileOf)).then(setFiles, (error) =>
      setUnpackError(messageOf(error)),
    );
  }, [first, second]);
  const analyses = [useAnalysis(files[0]), useAnalysis(files[1])];
  const ready = analyses.filter((analysis): analysis is Required<Analysis> =>
    Boolean(analysis?.pictures),
  );
  const error = unpackError ?? analyses.find((analysis) => analysis?.report.error)?.report.error;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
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
