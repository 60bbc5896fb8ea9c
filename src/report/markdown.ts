// Reports as Markdown for a ticket: verdict, hashes, signer, findings, techniques and indicators.
import { defang } from '../common/defang.ts';
import { formatSize } from '../common/format.ts';
import { printable } from '../common/printable.ts';
import { factRows } from '../verdict/answer.ts';
import { LEVEL_NAMES, SEVERITY_NAMES } from '../verdict/wording/levels.ts';
import { otherEvidence, techniquesOf } from './highlights.ts';
import { INDICATOR_NAMES } from './indicators.ts';
import type { Report } from './report.ts';
import { isFlagged, Tally } from './tally.ts';

/** A ticket is for reading: further files are only counted. */
const MAX_SECTIONS = 25;
/** Markup, and the signs by which trackers link people and other tickets. */
const SPECIAL = /[\\`*_[\]<>#|~&@!$]/g;

const escaped = (text: string): string => printable(defang(text)).replace(SPECIAL, '\\$&');

/** A code span, in which nothing is markup and which can be copied as it stands. */
function code(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, space] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return fence + space + printable(text) + space + fence;
}

function list(title: string, items: string[]): string[] {
  return items.length > 0 ? [`### ${title}`, items.map((item) => `- ${item}`).join('\n')] : [];
}

function section(report: Report): string {
  const { file, verdict, signature, pe, family, facts } = report;
  const { sha256, sha1, md5, tlsh, ssdeep } = file;
  const hashes = Object.entries({
    'SHA-256': sha256,
    'SHA-1': sha1,
    MD5: md5,
    TLSH: tlsh,
    ssdeep,
    Imphash: pe?.imphash,
  });
  const about = [
    `Type: ${escaped(file.type)}, ${formatSize(file.size)}`,
    ...hashes.map(([name, value]) => value && `${name}: ${code(value)}`),
    (pe || signature?.signatures.length) && `Signer: ${escaped(signature?.summary ?? '')}`,
    family?.name && `Resembles: ${escaped(family.name)}`,
    ...factRows(facts).map(([label, text]) => text && escaped(`${label}: ${text}`)),
  ];
  const findings = [
    ...otherEvidence(report).map(
      ({ severity, message }) => `${SEVERITY_NAMES[severity]}: ${message}`,
    ),
    ...verdict.caveats,
  ];
  return [
    `## ${code(file.name)}`,
    `**${LEVEL_NAMES[verdict.level]}: ${escaped(verdict.headline)}**`,
    escaped(verdict.explanation),
    `What to do: ${escaped(verdict.advice)}`,
    about.flatMap((line) => (line ? `- ${line}` : [])).join('\n'),
    ...list('Findings', findings.map(escaped)),
    ...list(
      'ATT&CK techniques',
      techniquesOf(report).map(({ id, name }) => `${id} ${escaped(name)}`),
    ),
  ].join('\n\n');
}

/** The first file and the flagged ones get a section each, as do others while there is room. */
export class Ticket {
  private readonly tally = new Tally();
  private readonly leading: string[] = [];
  private readonly others: string[] = [];

  add(report: Report): void {
    const isLeading = this.tally.files === 0 || isFlagged(report.verdict.level);
    this.tally.add(report);
    if (!isLeading && report.file.parent !== null) return;
    const sections = isLeading ? this.leading : this.others;
    if (sections.length < MAX_SECTIONS) sections.push(section(report));
  }

  markdown(): string {
    const { files, indicators } = this.tally;
    const sections = [...this.leading, ...this.others].slice(0, MAX_SECTIONS);
    const shown = sections.length < files ? ` Described below: ${sections.length}.` : '';
    const found = indicators.map(
      ({ kind, value }) => `${INDICATOR_NAMES[kind]}: ${code(defang(value))}`,
    );
    return `${[
      '# Bytelens report',
      ...(files > 1 ? [this.tally.sentence() + shown] : []),
      ...sections,
      ...list('Indicators, defanged', found),
    ].join('\n\n')}\n`;
  }
}
