// The columns of the CSV export, with one row for each report.
import { defang } from '../common/defang.ts';
import { familyOf } from './family-of.ts';
import { trustedSigner } from '../authenticode/signature.ts';
import type { Report } from './report.ts';
import { toCsv, type Cell } from './csv.ts';

const COLUMNS: Record<string, (report: Report) => Cell> = {
  name: ({ file }) => file.name,
  size: ({ file }) => file.size,
  type: ({ file }) => file.type,
  level: ({ verdict }) => verdict.level,
  score: ({ verdict }) => verdict.detection?.score,
  warnings: ({ findings }) =>
    findings
      .filter(({ severity }) => severity === 'warning')
      .map(({ message }) => defang(message))
      .join(' '),
  verdict: ({ verdict, error }) => error ?? defang(verdict.headline),
  caveats: ({ verdict }) => defang(verdict.caveats.join(' ')),
  family: familyOf,
  signature: ({ signature }) => signature?.status,
  trusted_signer: ({ signature }) => signature && trustedSigner(signature),
  rules: ({ rules }) =>
    rules && ('skipped' in rules ? rules.skipped : rules.matches.map(({ rule }) => rule).join(' ')),
  sha256: ({ file }) => file.sha256,
  sha1: ({ file }) => file.sha1,
  md5: ({ file }) => file.md5,
  imphash: ({ pe }) => pe?.imphash,
  parent: ({ file }) => file.parent,
  outcome: ({ verdict }) => verdict.outcome,
  explanation: ({ verdict }) => defang(verdict.explanation),
  advice: ({ verdict }) => defang(verdict.advice),
  indicators: ({ indicators }) => indicators.map(({ value }) => defang(value)).join(' '),
  format: ({ file }) => file.format,
  tlsh: ({ file }) => file.tlsh,
  ssdeep: ({ file }) => file.ssdeep,
  whole_file_score: ({ verdict }) => verdict.wholeFileScore,
  checksum: ({ checksum }) => checksum?.status,
};

export function csvHeader(): string {
  return toCsv([Object.keys(COLUMNS)]);
}

export function csvRow(report: Report): string {
  return toCsv([Object.values(COLUMNS).map((cell) => cell(report))]);
}
