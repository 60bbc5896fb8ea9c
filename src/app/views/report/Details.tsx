// A file's hashes, scores and raw structure.
import type { JSX } from 'react';
import type { Report } from '../../../report/report.ts';
import { Facts } from '../ui/Facts.tsx';
import { Panel } from '../ui/Panel.tsx';
import { PeDetails } from './PeDetails.tsx';

const rank = (score: number): string =>
  `${score.toFixed(3)} (a rank from 0 to 1, not a probability)`;

export function Details({ report: { file, pe, verdict } }: { report: Report }): JSX.Element {
  const code = (text?: string | null): JSX.Element | null => (text ? <code>{text}</code> : null);
  return (
    <Panel
      title="Hashes and structure"
      about="A hash identifies this exact file, or files much like it."
    >
      <Facts
        facts={[
          ['SHA-256', code(file.sha256) ?? (verdict.provisional ? 'Reading…' : null)],
          ['SHA-1', code(file.sha1)],
          ['MD5', code(file.md5)],
          ['TLSH', code(file.tlsh)],
          ['ssdeep', code(file.ssdeep)],
          ['Imphash', code(pe?.imphash)],
          ['Header score', verdict.detection && rank(verdict.detection.score)],
          [
            'Whole-file score',
            verdict.wholeFileScore === null ? null : rank(verdict.wholeFileScore),
          ],
        ]}
      />
      {file.sha256 && (
        <p className="muted">
          <a
            href={`https://www.virustotal.com/gui/file/${file.sha256}`}
            target="_blank"
            rel="noreferrer"
          >
            Look it up on VirusTotal
          </a>
          . This sends the SHA-256 and your IP address to VirusTotal, but not the file.
        </p>
      )}
      {pe && <PeDetails pe={pe} fileSize={file.size} />}
    </Panel>
  );
}
