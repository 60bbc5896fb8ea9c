import type { JSX } from 'react';
import { HTML_START, reportHtml } from '../../../report/html.ts';
import { csvHeader, csvRow } from '../../../report/summary.ts';
import type { Pictures } from '../../../features/picture.ts';
import { printableJson } from '../../../common/printable.ts';
import type { Report } from '../../../report/report.ts';
import { Notes } from '../ui/Notes.tsx';
import { saveCsv, saveFile } from '../../browser/save-file.ts';
import { useAttempt } from '../ui/use-attempt.ts';
import { PICTURE_NAMES } from './describe-place.ts';
import { pictureUrl } from './PictureCanvas.tsx';

interface Props {
  label: string;
  /** The stem of the saved file's name. */
  name: string;
  disabled: boolean;
  /** Fetched one at a time, so that a large batch is never all in memory as objects. */
  reports: (() => Promise<Report>)[];
  pictures?: Pictures;
  /** JSON holds an array of reports instead of the one. */
  asList?: boolean;
}

export function ExportButtons({
  label,
  name,
  disabled,
  reports,
  pictures,
  asList,
}: Props): JSX.Element {
  const { problems, attempt } = useAttempt();
  async function rendered(render: (report: Report) => string): Promise<string[]> {
    const parts: string[] = [];
    for (const load of reports) parts.push(render(await load()));
    return parts;
  }
  const formats: Record<string, () => Promise<void>> = {
    async JSON() {
      const json = (await rendered(printableJson)).join(',\n');
      saveFile(`${name}.json`, [asList ? `[\n${json}\n]\n` : `${json}\n`], 'application/json');
    },
    CSV: async () => saveCsv(name, [csvHeader(), ...(await rendered(csvRow))]),
    async HTML() {
      const urls = Object.entries(pictures ?? {}).map(([kind, picture]) => [
        PICTURE_NAMES[kind as keyof Pictures],
        pictureUrl(picture),
      ]);
      const sections = await rendered((report) => reportHtml(report, Object.fromEntries(urls)));
      saveFile(`${name}.html`, [HTML_START, ...sections], 'text/html');
    },
  };
  return (
    <>
      <div className="joined">
        {Object.entries(formats).map(([format, save], index) => (
          <button
            key={format}
            aria-label={`${label} ${format}`}
            disabled={disabled}
            onClick={() => attempt(save)}
          >
            {index === 0 && label} {format}
          </button>
        ))}
      </div>
      <Notes notes={problems.map((cause) => `The export failed: ${cause}`)} />
    </>
  );
}
