// A report as labelled lines, for a terminal or for paper.
import { factRows } from '../verdict/answer.ts';
import { LEVEL_NAMES, SEVERITY_NAMES } from '../verdict/wording/levels.ts';
import { highlightsOf, otherEvidence, type TextRow } from './highlights.ts';
import { defang } from '../common/defang.ts';
import { INDICATOR_NAMES } from './indicators.ts';
import { countOf, formatHex, formatSize } from '../common/format.ts';
import { countFunctions } from '../formats/pe/import-names.ts';
import type { PeReport, Report } from './report.ts';
import { codeRows, neverCalled } from '../verdict/wording/program-code.ts';
import { OFFLINE_LIMITS } from '../verdict/wording/signatures.ts';
import { asSentence, type FactRow } from '../verdict/wording/wording.ts';
import { groundsOf } from '../verdict/wording/grounds.ts';
import { reliabilityOf } from '../verdict/wording/reliability.ts';

export function countImports(imports: PeReport['imports']): string {
  return `${countOf(countFunctions(imports), 'function')} from ${countOf(imports.length, 'DLL')}`;
}

function indicatorRows({ indicators }: Report): FactRow[] {
  return indicators.map(({ kind, value }) => [INDICATOR_NAMES[kind], value]);
}

function verdictRows(report: Report): FactRow[] {
  const { verdict, facts } = report;
  const headline = asSentence(verdict.headline);
  return [
    [
      verdict.outcome === 'warning' ? 'WARNING' : 'Verdict',
      `${LEVEL_NAMES[verdict.level].toUpperCase()}. ${headline}`,
    ],
    ...[verdict.explanation, ...verdict.caveats].map((text): FactRow => ['', text]),
    ['What to do', verdict.advice],
    ...otherEvidence(report).map(({ severity, message, range }): FactRow => [
      SEVERITY_NAMES[severity],
      range && !message.includes(formatHex(range.offset))
        ? `${message} (at ${formatHex(range.offset)})`
        : message,
    ]),
    ...groundsOf(report).map(([label, text]): FactRow => ['Why', `${label}: ${text}`]),
    ...factRows(facts).flatMap(([label, text]) =>
      (text || '').split('\n').map((line, i): FactRow => [i === 0 ? label : '', line]),
    ),
    ...highlightsOf(report),
    ...indicatorRows(report),
  ];
}

/** A section that has no bytes in the file has no entropy. */
export function describeEntropy(
  { offset, rawSize, entropy }: PeReport['sections'][number],
  fileSize: number,
): string {
  if (rawSize === 0) return 'empty';
  return offset >= fileSize ? 'missing' : (entropy?.toFixed(2) ?? '…');
}

function peRows({ file, pe, family, evidence, texture, code }: Report): FactRow[] {
  if (!pe) return [];
  return [
    [
      'Family',
      family?.model ? `From your model “${family.model}”. ${family.reason}` : family?.reason,
    ],
    ['Can', evidence?.capabilities.map(({ name, attack }) => `${name} (${attack.id})`).join('; ')],
    ['Never called', Boolean(code?.uncalled.length) && neverCalled(code!.uncalled)],
    [
      'Sections',
      pe.sections
        .map((section) => `${section.name} (${describeEntropy(section, file.size)})`)
        .join(', '),
    ],
    ['Imports', countImports(pe.imports)],
    ['Exports', pe.exportCount > 0 && countOf(pe.exportCount, 'symbol')],
    ['Imphash', pe.imphash],
    [
      'Texture',
      Object.entries<number>({ ...texture })
        .map(([name, value]) => `${name} ${value.toFixed(2)}`)
        .join(', '),
    ],
    ['Note', OFFLINE_LIMITS],
    ...(evidence?.notes ?? []).map((note): FactRow => ['Note', note]),
  ];
}

/** The text is not yet escaped. */
export function reportRows(report: Report): TextRow[] {
  const { file } = report;
  const rows: FactRow[] = [
    ...verdictRows(report).map(([label, text]): FactRow => [label, text && defang(text)]),
    ['Type', !report.error && `${file.type}, ${formatSize(file.size)}`],
    ...peRows(report),
    ...(report.code ? codeRows(report.code) : []).map(([label, text]): FactRow => [
      label,
      text && defang(text),
    ]),
    ['SHA-256', file.sha256],
    ['SHA-1', file.sha1],
    ['MD5', file.md5],
    ['TLSH', file.tlsh],
    ['ssdeep', file.ssdeep],
    ...reliabilityOf(report).map((text): FactRow => ['Reliability', text]),
  ];
  return rows.filter((row): row is TextRow => Boolean(row[1]));
}
