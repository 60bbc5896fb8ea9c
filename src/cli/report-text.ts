import { alertsOf } from '../core/alerts.ts';
import { countOf, formatSize } from '../core/format.ts';
import { printable } from '../core/printable.ts';
import type { PeReport, Reason, Report } from '../core/report.ts';
import { LEVEL_NAMES } from '../core/verdict.ts';

const LABEL_WIDTH = 10;

function row(label: string, text: string | undefined): string[] {
  return text ? [`  ${label.padEnd(LABEL_WIDTH)}${text}`] : [];
}

function reasonRow({ label, value, usual, effect }: Reason): string[] {
  return row(effect > 0 ? 'Raised' : 'Lowered', `${label}: ${value} (usual: ${usual})`);
}

function peRows(pe: PeReport): string[] {
  const functions = pe.imports.reduce((sum, entry) => sum + entry.functions.length, 0);
  const sections = pe.sections.map(({ name, entropy }) => `${name} (${entropy?.toFixed(2)})`);
  return [
    ...row('Sections', sections.join(', ')),
    ...row(
      'Imports',
      `${countOf(functions, 'function')} from ${countOf(pe.imports.length, 'DLL')}`,
    ),
    ...row('Exports', pe.exportCount > 0 ? countOf(pe.exportCount, 'symbol') : undefined),
    ...row('Imphash', pe.imphash ?? undefined),
    ...pe.notes.flatMap((note) => row('Note', note)),
  ];
}

/** A report for a terminal. Every line passes through `printable`, whatever it came from. */
export function reportText(report: Report): string {
  const { file, verdict, checksum, family, pe, texture } = report;
  const alerts = alertsOf(report);
  const lines = [
    `${file.name}  (${report.error ? file.type : `${file.type}, ${formatSize(file.size)}`})`,
    ...alerts.flatMap(({ headline, detail }) => row('ALERT', `${headline}. ${detail}`)),
    ...row('Verdict', `${LEVEL_NAMES[verdict.level].toUpperCase()}. ${verdict.headline}.`),
    ...row('', verdict.explanation),
    ...verdict.caveats.flatMap((caveat) => row('', caveat)),
    ...row('Next', alerts.length === 0 ? verdict.advice : undefined),
    ...row('Checksum', checksum?.status === 'mismatch' ? undefined : checksum?.message),
    ...(verdict.detection?.reasons.flatMap(reasonRow) ?? []),
    ...row('Family', pe ? family?.reason : undefined),
    ...row('SHA-256', file.sha256),
    ...row('SHA-1', file.sha1),
    ...row('MD5', file.md5),
    ...row(
      'Texture',
      texture &&
        Object.entries(texture)
          .map(([name, value]) => `${name} ${value.toFixed(2)}`)
          .join(', '),
    ),
    ...(pe ? peRows(pe) : []),
  ];
  return `${lines.map(printable).join('\n')}\n`;
}
