import type { Listed } from '../../../workers/extract.ts';
import { alertsOf } from '../../verdict/alerts.ts';
import type { PickedFile } from '../../bytes/entry.ts';
import { describeSignature } from '../../report/highlights.ts';
import type { Level, Report } from '../../report/report.ts';
import type { Fingerprint } from '../../features/resemblance.ts';
import { LEVEL_NAMES } from '../../verdict/verdict.ts';

/** What a row shows as its result, from the least pressing to the most. */
export const RESULTS = {
  'no-signs': LEVEL_NAMES['no-signs'],
  'not-assessed': LEVEL_NAMES['not-assessed'],
  error: 'Unreadable',
  suspicious: LEVEL_NAMES.suspicious,
  'malware-like': LEVEL_NAMES['malware-like'],
  alert: 'Warning',
} satisfies Record<Level | 'error' | 'alert', string>;

/** A few kilobytes for each file, whatever its size. */
export interface Row {
  id: number;
  origin: PickedFile;
  route: number[];
  name: string;
  size: number;
  result: keyof typeof RESULTS;
  remark: string;
  score: number | null;
  signature: string;
  family: string;
  fingerprint: Fingerprint | null;
  gzippedReport: ArrayBuffer;
}

function remarkOn(report: Report): string {
  const { error, pe, verdict, file } = report;
  if (error) return error;
  const alerts = alertsOf(report).map(({ headline }) => headline);
  const telling = pe && verdict.level !== 'no-signs' ? [verdict.headline] : [];
  const said = [...alerts, ...telling];
  return [`${said.join('. ') || file.type}.`, ...verdict.caveats].join(' ');
}

function through(data: BlobPart, transform: GenericTransformStream): Response {
  return new Response(new Blob([data]).stream().pipeThrough(transform));
}

export async function toRow(
  id: number,
  origin: PickedFile,
  { report, route, fingerprint }: Listed,
): Promise<Row> {
  const level = report.error ? 'error' : report.verdict.level;
  return {
    id,
    origin,
    route,
    fingerprint,
    name: report.file.name,
    size: report.file.size,
    result: alertsOf(report).length > 0 ? 'alert' : level,
    remark: remarkOn(report),
    score: report.verdict.detection?.score ?? null,
    signature: report.pe && report.signature ? describeSignature(report.signature) : '',
    family: report.family?.name ?? '',
    gzippedReport: await through(
      JSON.stringify(report),
      new CompressionStream('gzip'),
    ).arrayBuffer(),
  };
}

export function reportOf(row: Row): Promise<Report> {
  return through(row.gzippedReport, new DecompressionStream('gzip')).json();
}
