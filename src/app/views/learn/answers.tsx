// What the analysis found in the invoice's files, beyond the verdict.
import type { JSX } from 'react';
import { isFlagged } from '../../../report/tally.ts';
import { ARCHIVED, FILE_NAMES } from '../../../samples/invoice-story.ts';
import { LEVEL_NAMES } from '../../../verdict/wording/levels.ts';
import { VerdictPanel } from '../analyze/VerdictPanel.tsx';
import { quoted } from '../ui/inert.ts';
import { FileTile, Window } from './exhibits.tsx';
import type { Scanned } from './use-scan.ts';

/** Names no files, because the next questions are about them. */
export function MailLevel({ report, rows }: Scanned): JSX.Element {
  const { level, advice } = report.verdict;
  const archive = `${report.file.name}/${FILE_NAMES.archive}`;
  const archived = rows.filter(({ name, route }) => name.startsWith(archive) && route.length === 2);
  const flagged = archived.filter((row) => isFlagged(row.level));
  return (
    <section className="verdict" data-level={level}>
      <p className="level">{LEVEL_NAMES[level]}</p>
      <h2>
        {flagged.length} of the {archived.length} files in the attachment look dangerous
      </h2>
      <h3>What to do</h3>
      <p>{quoted(advice)}</p>
    </section>
  );
}

/** Only the levels, since the reasons are the next questions. */
export function LevelsInside({ report, rows }: Scanned): JSX.Element {
  return (
    <Window title={report.file.name}>
      {ARCHIVED.map((file) => {
        const row = rows.find(({ name }) => name === `${report.file.name}/${FILE_NAMES[file]}`);
        const level = row?.level ?? 'not-assessed';
        return (
          <FileTile key={file} file={file}>
            <span className="level" data-level={level}>
              {LEVEL_NAMES[level]}
            </span>
          </FileTile>
        );
      })}
    </Window>
  );
}

/** The question is about the signature, which the verdict does not rest on. */
export function SignatureAlone({ report: { signature } }: Scanned): JSX.Element {
  return (
    <section className="verdict" data-level="not-assessed">
      <p className="level">Signature</p>
      <h2>Claims to be from {quoted(signature?.signerName ?? '')}, not verified</h2>
      <p>{quoted(signature?.summary ?? '')}</p>
    </section>
  );
}

export function VerdictAndAddress({ report }: Scanned): JSX.Element {
  const address = report.indicators.find(({ kind }) => kind === 'url');
  return (
    <>
      <VerdictPanel report={report} />
      {address && (
        <p>
          Found inside: <code>{quoted(address.value)}</code>
        </p>
      )}
    </>
  );
}
