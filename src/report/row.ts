// One file in a list: a few kilobytes, whatever its size.
import { deflateSync, strToU8 } from 'fflate';
import { trustedSigner } from '../authenticode/signature.ts';
import { familyOf } from './family-of.ts';
import type { Indicator } from '../common/indicators/indicator.ts';
import { fingerprintOf, type Fingerprint } from '../features/fingerprint.ts';
import { isSummary, OUTCOMES, type Outcome } from '../verdict/decide.ts';
import type { Level } from '../verdict/policy.ts';
import { asSentence, nounOf } from '../verdict/wording/wording.ts';
import { describeSignature } from './highlights.ts';
import type { Report } from './report.ts';
import { hasOwnGap } from './tally.ts';

export interface FileRow {
  /** The child's index at each level down; empty for a file that the user gave. */
  route: number[];
  name: string;
  /** What it is, in a word. */
  noun: string;
  /** It is the text of an e-mail. */
  isBody: boolean;
  size: number;
  level: Level;
  outcome: Outcome;
  remark: string;
  score: number | null;
  signature: string;
  family: string;
  isProgram: boolean;
  /** It is a program, and the image networks have not seen it. */
  lacksFamily: boolean;
  /** It was left unchecked in whole or in part, for a cause of its own. */
  hasGap: boolean;
  isLocked: boolean;
  /** It is of a known kind that does not run, such as a text or a picture. */
  isInert: boolean;
  /** Reading it failed, so nothing is known of it but its name. */
  isUnread: boolean;
  indicators: Indicator[];
  /** All that the filter searches, in lower case. */
  searchText: string;
  fingerprint: Fingerprint | null;
  deflatedReport: Uint8Array;
}

function remarkOn({ error, verdict, file, findings, gaps, signature }: Report): string {
  const signer = signature && trustedSigner(signature);
  const isPlain = verdict.basis === 'unknown-data' || verdict.level === 'no-signs';
  const ruleMatches = findings.filter(({ code }) => code === 'rule-match');
  const said = [
    error ??
      (isPlain
        ? `${file.type}${signer ? `, signed by ${signer}` : ''}.`
        : asSentence(verdict.headline)),
    ...(verdict.basis === 'rule-match'
      ? [verdict.explanation]
      : ruleMatches.map(({ message }) => message)),
    ...(verdict.basis === 'rules-skipped' ? [verdict.explanation] : []),
    ...gaps
      .filter(({ code }) => code !== verdict.basis && code !== 'holds-unexamined')
      .slice(0, 1)
      .map(({ message }) => message),
  ];
  return said.join(' ');
}

function searchTextOf({
  file,
  pe,
  signature,
  findings,
  rules,
  family,
  indicators,
}: Report): string[] {
  return [
    [
      file.name,
      file.type,
      file.md5,
      file.sha1,
      file.sha256,
      file.tlsh,
      file.ssdeep,
      pe?.imphash,
      family?.name,
    ],
    signature?.signatures.map(({ signer }) => signer?.name),
    rules && 'matches' in rules ? rules.matches.map(({ rule }) => rule) : [],
    findings.filter((finding) => !isSummary(finding)).map(({ message }) => message),
    indicators.filter((indicator) => !indicator.file).map(({ value }) => value),
  ].flatMap((texts) => texts?.filter((text) => typeof text === 'string') ?? []);
}

export function toRow(report: Report, route: number[]): FileRow {
  const { file, verdict, gaps, signature } = report;
  const remark = remarkOn(report);
  return {
    route,
    name: file.name,
    noun: nounOf(file),
    isBody: Boolean(file.isBody),
    size: file.size,
    level: verdict.level,
    outcome: verdict.outcome,
    remark,
    score: verdict.wholeFileScore ?? verdict.score,
    signature:
      signature && (report.pe || signature.signatures.length > 0)
        ? describeSignature(signature)
        : '',
    family: familyOf(report) ?? '',
    isProgram: file.format === 'pe',
    lacksFamily: file.format === 'pe' && report.family?.status === 'not-run',
    hasGap: hasOwnGap(report),
    isLocked: gaps.some(({ code }) => code === 'locked'),
    isInert: verdict.basis === 'inert',
    isUnread: report.error !== undefined,
    indicators: route.length === 0 ? report.indicators : [],
    searchText: [remark, ...searchTextOf(report)].join('\n').toLowerCase(),
    fingerprint: fingerprintOf(report),
    deflatedReport: deflateSync(strToU8(JSON.stringify(report)), { level: 1, mem: 2 }),
  };
}

/** Higher for what needs attention sooner. Unlike in exit codes, malware outranks a mere warning. */
export function gravityOf({ level, outcome, isInert }: FileRow): number {
  if (isInert) return -1;
  return OUTCOMES.indexOf(outcome) + (level === 'malware-like' ? OUTCOMES.length : 0);
}

export function reportOf({ deflatedReport }: Pick<FileRow, 'deflatedReport'>): Promise<Report> {
  const deflated = new Blob([deflatedReport as BlobPart]).stream();
  return new Response(deflated.pipeThrough(new DecompressionStream('deflate-raw'))).json();
}
