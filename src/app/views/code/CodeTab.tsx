// A file's scripts, macros and commands, and what a program can do.
import { useEffect, useState, type JSX } from 'react';
import { countOf } from '../../../common/format.ts';
import type { Report } from '../../../report/report.ts';
import { Capabilities } from '../evidence/Capabilities.tsx';
import { useTextView } from '../report/use-text-view.ts';
import { quoted } from '../ui/inert.ts';
import { DecodeBar } from './DecodeBar.tsx';
import { ListingView } from './ListingView.tsx';
import { ProgramCodePanel } from './ProgramCodePanel.tsx';
import type { ProgramCode } from './use-program-code.ts';
import './code.css';

function hasWrittenCode({ file, facts, verdict }: Report): boolean {
  const { macros = [], commands = [] } = facts?.document ?? {};
  const isCode =
    ['script', 'shortcut'].includes(file.role) || ['html', 'svg'].includes(file.format);
  return (isCode && verdict.basis !== 'unsupported') || macros.length + commands.length > 0;
}

const hasAbilities = ({ file, evidence, findings }: Report): boolean =>
  (file.role === 'program' && Boolean(evidence)) ||
  findings.some(({ code }) => code === 'behaviour');

export const hasCode = (report: Report): boolean =>
  hasWrittenCode(report) || hasAbilities(report) || Boolean(report.pe);

interface Selected {
  selection?: Blob;
  extension?: string;
}

/** The last selection in a listing. It stays while the user types a key. */
function useSelectedCode(): Selected {
  const [selected, setSelected] = useState<Selected>({});
  useEffect(() => {
    function onChange(): void {
      const selection = getSelection();
      const listing = selection?.anchorNode?.parentElement?.closest<HTMLElement>('.code');
      if (listing)
        setSelected(
          selection!.isCollapsed
            ? {}
            : { selection: new Blob([String(selection)]), extension: listing.dataset.language },
        );
    }
    document.addEventListener('selectionchange', onChange);
    return () => document.removeEventListener('selectionchange', onChange);
  }, []);
  return selected;
}

function WrittenCode({ report, file }: { report: Report; file?: Blob }): JSX.Element {
  const view = useTextView(report, file);
  const selected = useSelectedCode();
  if (typeof view !== 'object')
    return <p className="muted spaced">{quoted(view ?? 'Reading the code…')}</p>;
  return (
    <section className="written-code" aria-label="Code">
      {view.listings.map((listing, index) => (
        <ListingView key={index} listing={listing} />
      ))}
      {view.unlisted > 0 && <p>The Contents tab has {countOf(view.unlisted, 'more macro')}.</p>}
      <DecodeBar parent={report.file.name} {...selected} />
    </section>
  );
}

interface Props {
  report: Report;
  file?: Blob;
  code?: ProgramCode;
}

export function CodeTab({ report, file, code }: Props): JSX.Element {
  return (
    <>
      {hasWrittenCode(report) && <WrittenCode report={report} file={file} />}
      {hasAbilities(report) && <Capabilities report={report} uncalled={code?.result?.uncalled} />}
      {code && <ProgramCodePanel code={code} />}
    </>
  );
}
