// Saves a file's report with those of the files inside it, or a list's reports.
import { useState, type JSX, type ReactNode } from 'react';
import { version } from '../../../../package.json';
import { printableJson } from '../../../common/printable.ts';
import type { Pictures } from '../../../features/picture.ts';
import { HTML_START, reportHtml, summaryHtml } from '../../../report/html.ts';
import { Ticket } from '../../../report/markdown.ts';
import type { Report } from '../../../report/report.ts';
import { csvHeader, csvRow } from '../../../report/summary.ts';
import { Tally } from '../../../report/tally.ts';
import type { Analysis } from '../../../scan/analysis.ts';
import { saveCsv, saveFile } from '../../browser/save-file.ts';
import { PICTURE_NAMES } from '../pictures/describe-place.ts';
import { pictureUrl } from '../pictures/PictureCanvas.tsx';
import { Menu } from '../ui/Menu.tsx';
import { Notes } from '../ui/Notes.tsx';
import { useAttempt } from '../ui/use-attempt.ts';

interface Props {
  /** The stem of the saved file's name. */
  name: string;
  disabled: boolean;
  /** The file that the listed ones are inside. Without one, the export is of a list. */
  subject?(): Promise<Analysis>;
  /** Fetched one at a time, so that a large list is never all in memory as objects. */
  listed(): (() => Promise<Report>)[];
  /** What a filter leaves out, in a sentence. */
  selection?: string;
  /** Further entries of the menu. */
  children?: ReactNode;
}

function pictureUrls(pictures?: Pictures): Record<string, string> {
  const urls = Object.entries(pictures ?? {}).map(([kind, picture]) => [
    PICTURE_NAMES[kind as keyof Pictures],
    pictureUrl(picture, kind as keyof Pictures),
  ]);
  return Object.fromEntries(urls);
}

export function ExportMenu({
  name,
  disabled,
  subject: loadSubject,
  listed,
  selection,
  children,
}: Props): JSX.Element {
  const { busy, problems, attempt } = useAttempt();
  const [copied, setCopied] = useState(false);
  async function rendered<T>(render: (report: Report) => T): Promise<T[]> {
    const parts: T[] = [];
    for (const load of listed()) parts.push(render(await load()));
    return parts;
  }
  const formats: Record<string, (subject?: Analysis) => Promise<void>> = {
    async JSON(subject) {
      const list = `[\n${(await rendered(printableJson)).join(',\n')}\n]`;
      const own = subject && printableJson(subject.report);
      const nested = own && listed().length > 0 && `${own.slice(0, -1)},"children":${list}}`;
      saveFile(`${name}.json`, [nested || own || list, '\n'], 'application/json');
    },
    CSV: async (subject) =>
      saveCsv(name, [
        csvHeader(),
        subject ? csvRow(subject.report) : '',
        ...(await rendered(csvRow)),
      ]),
    async HTML(subject) {
      const tally = new Tally();
      const sections = await rendered((report) => (tally.add(report), reportHtml(report)));
      const own = subject
        ? reportHtml(subject.report, pictureUrls(subject.report.pe ? subject.pictures : undefined))
        : '';
      const summary = sections.length > 0 ? summaryHtml(tally, selection) : '';
      saveFile(`${name}.html`, [HTML_START, own, summary, ...sections], 'text/html');
    },
  };
  async function copyTicket(): Promise<void> {
    const [ticket, subject] = [new Ticket(version), await loadSubject?.()];
    if (subject) ticket.add(subject.report);
    await rendered((report) => ticket.add(report));
    await navigator.clipboard.writeText(ticket.markdown());
    setCopied(true);
  }
  return (
    <>
      <Menu label="Export" disabled={disabled}>
        <button onClick={() => attempt(copyTicket)} onBlur={() => setCopied(false)}>
          {copied ? 'Copied' : 'Copy for a ticket'}
        </button>
        {Object.entries(formats).map(([format, save]) => (
          <button
            key={format}
            aria-disabled={busy}
            onClick={() => busy || attempt(async () => save(await loadSubject?.()))}
          >
            Export {format}
          </button>
        ))}
        {children}
      </Menu>
      <Notes notes={problems.map((cause) => `The export failed: ${cause}`)} />
    </>
  );
}
