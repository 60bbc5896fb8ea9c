import { adviceOf, alertsOf } from '../verdict/alerts.ts';
import { findingsOf, type Finding } from './highlights.ts';
import { countOf, formatSize } from '../common/format.ts';
import { countFunctions } from '../formats/pe/import-names.ts';
import type { PeReport, Report } from './report.ts';
import { OFFLINE_LIMITS } from '../authenticode/signature.ts';
import { LEVEL_NAMES } from '../verdict/verdict.ts';

type Row = [string, string | false | null | undefined];

export function countImports(imports: PeReport['imports']): string {
  return `${countOf(countFunctions(imports), 'function')} from ${countOf(imports.length, 'DLL')}`;
}

function verdictRows(report: Report): Row[] {
  const { verdict, checksum } = report;
  const alerts = alertsOf(report);
  return [
    ...alerts.map(({ headline, detail }): Row => ['WARNING', `${headline}. ${detail}`]),
    ['Verdict', `${LEVEL_NAMES[verdict.level].toUpperCase()}. ${verdict.headline}.`],
    ...[verdict.explanation, ...verdict.caveats].map((text): Row => ['', text]),
    ['What to do', adviceOf(report)],
    ['Checksum', checksum?.status !== 'mismatch' && checksum?.message],
    ...findingsOf(report),
    ...(verdict.detection?.reasons ?? []).map(({ label, value, usual, effect }): Row => [
      effect > 0 ? 'Raised score' : 'Lowered score',
      `${label}: ${value} (usual: ${usual})`,
    ]),
  ];
}

function peRows({ pe, family, evidence }: Report): Row[] {
  if (!pe) return [];
  return [
    [
      'Family',
      family?.model ? `From your model “${family.model}”. ${family.reason}` : family?.reason,
    ],
    ['Can', evidence?.capabilities.map(({ name, attack }) => `${name} (${attack.id})`).join('; ')],
    [
      'Sections',
      pe.sections.map(({ name, entropy }) => `${name} (${entropy?.toFixed(2)})`).join(', '),
    ],
    ['Imports', countImports(pe.imports)],
    ['Exports', pe.exportCount > 0 && countOf(pe.exportCount, 'symbol')],
    ['Imphash', pe.imphash],
    ['Note', OFFLINE_LIMITS],
    ...[...pe.notes, ...(evidence?.notes ?? [])].map((note): Row => ['Note', note]),
  ];
}

/** A report as labelled lines, for a terminal or for paper. The text is not yet escaped. */
export function reportRows(report: Report): Finding[] {
  const { file, texture = {} } = report;
  const rows: Row[] = [
    ...verdictRows(report),
    ['Type', !report.error && `${file.type}, ${formatSize(file.size)}`],
    ...peRows(report),
    [
      'Texture',
      Object.entries<number>(texture)
        .map(([name, value]) => `${name} ${value.toFixed(2)}`)
        .join(', '),
    ],
    ['SHA-256', file.sha256],
    ['SHA-1', file.sha1],
    ['MD5', file.md5],
  ];
  return rows.filter((row): row is Finding => Boolean(row[1]));
}
