import { alertsOf } from '../verdict/alerts.ts';
import type { Report } from './report.ts';
import { toCsv, type Cell } from './csv.ts';

const COLUMNS: Record<string, (report: Report) => Cell> = {
  name: ({ file }) => file.name,
  size: ({ file }) => file.size,
  type: ({ file }) => file.type,
  level: ({ verdict }) => verdict.level,
  score: ({ verdict }) => verdict.detection?.score,
  warnings: (report) =>
    alertsOf(report)
      .map(({ headline }) => headline)
      .join('. '),
  verdict: ({ verdict, error }) => error ?? verdict.headline,
  caveats: ({ verdict }) => verdict.caveats.join(' '),
  family: ({ family }) => family?.name,
  signature: ({ signature }) => signature?.status,
  trusted_signer: ({ signature }) =>
    signature?.trusted ? signature.signatures.find(({ trusted }) => trusted)?.signer?.name : null,
  rules: ({ rules }) =>
    rules && ('skipped' in rules ? rules.skipped : rules.matches.map(({ rule }) => rule).join(' ')),
  sha256: ({ file }) => file.sha256,
  sha1: ({ file }) => file.sha1,
  md5: ({ file }) => file.md5,
  imphash: ({ pe }) => pe?.imphash,
};

export function csvHeader(): string {
  return toCsv([Object.keys(COLUMNS)]);
}

export function csvRow(report: Report): string {
  return toCsv([Object.values(COLUMNS).map((cell) => cell(report))]);
}
