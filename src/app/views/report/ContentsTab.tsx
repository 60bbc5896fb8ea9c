// What a file says, and the files inside it.
import { Fragment, type JSX } from 'react';
import type { Report } from '../../../report/report.ts';
import type { ShownFile } from '../analyze/use-shown-file.ts';
import { FileList } from '../list/FileList.tsx';
import { multiline, quoted } from '../ui/inert.ts';
import { Panel } from '../ui/Panel.tsx';
import { FileFacts } from './FileFacts.tsx';
import { useTextView } from './use-text-view.ts';

const hasText = ({ file, verdict }: Report): boolean =>
  (['mail', 'document'].includes(file.role) && verdict.basis !== 'unsupported') ||
  file.format === 'text';

export const hasContents = (report: Report, { inside }: ShownFile): boolean =>
  hasText(report) || inside.length > 0;

function TextPreview({ report, file }: { report: Report; file?: Blob }): JSX.Element {
  const view = useTextView(report, file);
  const { preview = [], isPreviewCut } = typeof view === 'object' ? view : {};
  const placeholder =
    typeof view === 'string'
      ? view
      : view
        ? 'Bytelens found no text to show.'
        : 'Reading the text…';
  return (
    <Panel title="Text" about="Shown as plain text. Nothing is loaded, and no link can be clicked.">
      {preview.length === 0 ? (
        <p className="muted">{quoted(placeholder)}</p>
      ) : (
        <div className="preview" tabIndex={0} role="group" aria-label="The file’s text">
          {preview.map(({ text, host }, index) => (
            <Fragment key={index}>
              {multiline(text)}
              {host && <span className="site">goes to {quoted(host)}</span>}
            </Fragment>
          ))}
          {isPreviewCut && <p className="muted">The rest is not shown.</p>}
        </div>
      )}
    </Panel>
  );
}

export function ContentsTab({ report, shown }: { report: Report; shown: ShownFile }): JSX.Element {
  const { scan, state, inside, file } = shown;
  return (
    <>
      {hasText(report) && <TextPreview report={report} file={file} />}
      {inside.some(({ isBody }) => !isBody) && (
        <FileList scan={scan} state={state} rows={inside} parent={report.file.name} />
      )}
      <FileFacts report={report} />
    </>
  );
}
