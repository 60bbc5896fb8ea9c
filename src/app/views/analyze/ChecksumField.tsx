// The field for a download page's checksum, and its result.
import type { JSX } from 'react';
import type { Report } from '../../../report/report.ts';
import { Panel } from '../ui/Panel.tsx';

interface Props {
  text: string;
  onChange(text: string): void;
  result?: Report['checksum'];
}

const FIELD_ID = 'checksum-field';

export const focusChecksumField = (): void => document.getElementById(FIELD_ID)?.focus();

export function ChecksumField({ text, onChange, result }: Props): JSX.Element {
  const waiting =
    text.trim() === '' ? '' : 'Bytelens will compare the checksum after reading the whole file.';
  return (
    <Panel
      title="Checksum"
      about="If the checksum matches, this is exactly the file that the publisher released."
    >
      <label className="field">
        Paste the checksum from the download page
        {/* Some browsers send text to a server to check its spelling, or save it to restore a tab. */}
        <textarea
          id={FIELD_ID}
          rows={2}
          value={text}
          placeholder="SHA-512, SHA-256, SHA-1 or MD5, or a list of checksums"
          spellCheck={false}
          autoComplete="off"
          onChange={(event) => onChange(event.target.value)}
        />
      </label>
      <p className="checksum-result" data-status={result?.status} aria-live="polite">
        {result?.message ?? waiting}
      </p>
    </Panel>
  );
}
