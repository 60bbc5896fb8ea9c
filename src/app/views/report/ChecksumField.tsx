// The field for a download page's checksum, and its result.
import type { JSX } from 'react';
import type { Report } from '../../../report/report.ts';
import { isPasted } from '../../../formats/names.ts';

interface Props {
  text: string;
  onChange(text: string): void;
  result?: Report['checksum'];
}

const FIELD_ID = 'checksum-field';

export const focusChecksumField = (): void => document.getElementById(FIELD_ID)?.focus();

/** Nobody publishes a checksum for an e-mail, a photo or a file inside a download. */
export const couldBeDownloaded = ({ file, findings }: Report): boolean =>
  !file.parent &&
  !isPasted(file.name) &&
  !['command', 'link'].includes(file.format) &&
  !['mail', 'shortcut'].includes(file.role) &&
  !findings.some(({ code }) => ['inert', 'empty', 'link-plain'].includes(code));

export function ChecksumField({ text, onChange, result }: Props): JSX.Element {
  const waiting =
    text.trim() === '' ? '' : 'Bytelens will compare the checksum after reading the whole file.';
  return (
    <div className="checksum">
      <label className="field">
        Paste the checksum from the download page
        {/* Some browsers send text to a server to check its spelling, or save it to restore a tab. */}
        <textarea
          id={FIELD_ID}
          rows={1}
          value={text}
          placeholder="SHA-256 or another, or a list"
          spellCheck={false}
          autoComplete="off"
          onChange={(event) => onChange(event.target.value)}
        />
      </label>
      <p className="checksum-result" data-status={result?.status} aria-live="polite">
        {result?.message ?? waiting}
      </p>
    </div>
  );
}
