// Reports as a ticket: about ten lines for each file, which read well as plain text and as Markdown.
import { defang } from '../common/defang.ts';
import { countOf, formatSize } from '../common/format.ts';
import { printable } from '../common/printable.ts';
import { LEVEL_NAMES } from '../verdict/wording/levels.ts';
import { lastPartOf } from '../formats/names.ts';
import { asSentence, nounOf, sentences } from '../verdict/wording/wording.ts';
import { chainOf, type ChainStep } from './chain.ts';
import { techniquesOf } from './highlights.ts';
import { mainReasons } from './reasons.ts';
import type { Report } from './report.ts';
import { isFlagged, Tally } from './tally.ts';

/** A ticket is for reading: further files and indicators are only counted. */
const MAX_SECTIONS = 25;
const MAX_INDICATORS = 10;
const MAX_FLAGGED_INSIDE = 500;
/** Markup, and the signs by which trackers link people and other tickets. */
const SPECIAL = /[\\`*_[\]<>#|~@!$]|&(?=[#\w]+;)/;

/** A code span, in which nothing is markup and which can be copied as it stands. */
function code(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, space] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return fence + space + printable(text) + space + fence;
}

/** Backslashes would spoil the plain text, so a word that could be markup goes in a code span. */
const inert = (text: string): string =>
  printable(defang(text)).replace(/\S+/g, (written) => {
    const word = written.replace(/[.,;:”")]{1,3}$/, '').replace(/^[“"(]/, '');
    return SPECIAL.test(word) ? written.replace(word, () => code(word)) : written;
  });

const describeStep = ({ noun, name, host }: ChainStep): string =>
  sentences(noun, name && code(lastPartOf(name)), host && code(defang(host)));

function section(report: Report, flaggedInside: Report[]): string {
  const { file, verdict, facts, indicators, signature } = report;
  const inside = flaggedInside
    .map((one) => one.file)
    .filter(({ name }) => name.startsWith(`${file.name}/`));
  const { steps, blamed, command } = chainOf(
    report,
    inside.map((one) => ({ name: one.name, noun: nounOf(one) })),
  );
  const blamedHash = inside.find(({ name }) => name === blamed?.name)?.sha256;
  const found = indicators.slice(0, MAX_INDICATORS).map(({ value }) => code(defang(value)));
  const more = indicators.length - found.length;
  const lines = {
    File: `${code(file.name)} (${inert(file.type)}, ${formatSize(file.size)})`,
    From:
      facts?.mail &&
      `${code(defang(facts.mail.from))}, subject ${code(defang(facts.mail.subject || 'none'))}`,
    Signature: signature?.signatures.length && inert(signature.summary),
    Checksum: report.checksum && inert(report.checksum.message),
    Why: inert(sentences(...mainReasons(report))),
    'Not checked': inert(sentences(...verdict.caveats)),
    Chain: steps.map(describeStep).join(' → '),
    Command: command && code(defang(command)),
    Techniques:
      isFlagged(verdict.level) &&
      techniquesOf(report)
        .map(({ id }) => id)
        .join(', '),
    Indicators: found.join(', ') + (more > 0 ? `, and ${more} more` : ''),
    'What to do': inert(verdict.advice),
    'SHA-256': file.sha256 && code(file.sha256),
    ...(blamedHash && { [`SHA-256 of ${code(lastPartOf(blamed!.name))}`]: code(blamedHash) }),
  };
  return [
    `**${LEVEL_NAMES[verdict.level]}.** ${inert(asSentence(verdict.headline))}`,
    ...Object.entries(lines).flatMap(([label, text]) => (text ? `- ${label}: ${text}` : [])),
  ].join('\n');
}

/** A file inside another gets a section only where that other file is not in the ticket. */
export class Ticket {
  private readonly tally = new Tally();
  private readonly flagged: Report[] = [];
  private readonly others: Report[] = [];
  private readonly flaggedInside: Report[] = [];
  private first?: Report;

  constructor(private readonly version: string) {}

  add(report: Report): void {
    const isAlarming = isFlagged(report.verdict.level);
    const isOutermost = report.file.parent === null || !this.first;
    this.first ??= report;
    if (isOutermost) this.tally.add(report);
    const list = isAlarming ? this.flagged : this.others;
    if (isOutermost && list.length < MAX_SECTIONS) list.push(report);
    if (isAlarming && report.file.parent !== null && this.flaggedInside.length < MAX_FLAGGED_INSIDE)
      this.flaggedInside.push(report);
  }

  markdown(now = new Date()): string {
    const all = [...new Set([...this.flagged, ...this.flaggedInside, ...this.others])];
    const isCovered = ({ file }: Report): boolean =>
      all.some((other) => file.name.startsWith(`${other.file.name}/`));
    const shown = all.filter((report) => !isCovered(report)).slice(0, MAX_SECTIONS);
    const { files } = this.tally;
    const summary =
      files > 1 &&
      sentences(
        this.tally.sentence(),
        shown.length < files && `${countOf(shown.length, 'file')} described below.`,
      );
    const time = now.toISOString().slice(0, 16).replace('T', ' ');
    const parts = [
      summary,
      ...shown.map((report) => section(report, this.flaggedInside)),
      `Checked on ${time} UTC with Bytelens ${this.version}.`,
    ];
    return `${parts.filter(Boolean).join('\n\n')}\n`;
  }
}
