// Puts a decision into words.
import type { Facts, Finding, Gap } from '../formats/finding.ts';
import type { InnerFile, Subject } from './codes.ts';
import { isAlarm, isGap, type Decision, type Outcome, type WeighedFinding } from './decide.ts';
import type { Level, Override } from './policy.ts';
import { afterAMatch, checkTheOuterFile, usualAdvice } from './wording/advice.ts';
import { alsoMalwareLike } from './wording/contents.ts';
import { NO_DECISION, OVERRIDE_REASONS, STILL_CHECKING, usualHeadline } from './wording/levels.ts';
import { FACTS, SENTENCES } from './wording/tables.ts';
import {
  asSentence,
  sentences,
  type FactRow,
  type Quote,
  type Wording,
} from './wording/wording.ts';

export interface Answer {
  level: Level;
  /** The level, unless a warning or a failure outranks it. It gives the exit code. */
  outcome: Outcome;
  /** The code of the finding or gap that leads. */
  basis: string | null;
  /** The name of the file inside that raised the alarm. */
  blame: string | null;
  /** More evidence is still to come. A finished report is never provisional. */
  provisional: boolean;
  headline: string;
  explanation: string;
  /** The explanation in parts, one for each finding that it rests on. */
  reasons: string[];
  advice: string;
  /** What limits this answer, beyond what the explanation says. */
  caveats: string[];
}

/** As the report has it, with its sentences. */
export type Worded<T> = T & { message: string };

type Item = (Finding & { overriddenBy?: Override }) | Gap;

const MAX_FURTHER_REASONS = 2;
const CONTAINERS: Subject['role'][] = ['archive', 'installer', 'mail', 'data'];

const wordingOf = ({ code }: Item): Wording<Item> => SENTENCES[code] as Wording<Item>;

function sentenceOf(part: 'headline' | 'detail' | 'advice', item: Item, file: Subject): string {
  return wordingOf(item)[part]?.(item, file, quote) ?? '';
}

/** What is said of a finding or gap where it does not lead the answer. */
function messageOn(item: Item, file: Subject): string {
  const { standsAlone } = wordingOf(item);
  const headline = !standsAlone && sentenceOf('headline', item, file);
  const message = sentences(headline && asSentence(headline), sentenceOf('detail', item, file));
  return 'overriddenBy' in item && item.overriddenBy
    ? OVERRIDE_REASONS[item.overriddenBy](message)
    : message;
}

function quote(inner: InnerFile): Quote {
  return {
    message: messageOn(inner.lead, inner),
    advice: sentenceOf('advice', inner.lead, inner),
  };
}

export function worded<T extends Item>(item: T, file: Subject): Worded<T> {
  return { ...item, message: messageOn(item, file) };
}

export function factRows(facts: Facts = {}): FactRow[] {
  const describers: Record<string, (data: never) => FactRow[]> = FACTS;
  return Object.entries(facts).flatMap(([key, data]) =>
    data ? describers[key](data as never) : [],
  );
}

const malwareLikeFinding = ({ findings }: Decision): WeighedFinding | undefined =>
  findings.find(({ severity }) => severity === 'malware-like');

function isShownAs(role: 'isCaveat' | 'isReason', finding: Finding, level: Level): boolean {
  const when = wordingOf(finding)[role] ?? false;
  return when === 'without-alarm' ? ['no-signs', 'not-assessed'].includes(level) : when;
}

function reasonsFor(decision: Decision, file: Subject): string[] {
  const { lead, findings, gaps, outcome, level } = decision;
  const reasons = findings
    .filter((one) => one !== lead && !one.overriddenBy && isShownAs('isReason', one, level))
    .slice(0, MAX_FURTHER_REASONS);
  const counts = findings.find(({ code }) => code === 'holds');
  const graver = outcome === 'warning' && malwareLikeFinding(decision);
  // Next to an alarm, the count of harmless files is left out, unless a program carries them.
  const countsMatter =
    file.role === 'program'
      ? lead?.code !== 'holds-alarm'
      : file.role === 'package'
        ? level === 'no-signs'
        : CONTAINERS.includes(file.role) && !findings.some(isAlarm);
  // Next to a gap, counts in which all is well would sound as if everything had been read.
  const countsMislead =
    gaps.length > 0 &&
    counts?.code === 'holds' &&
    counts.flagged + counts.unexamined + counts.undecided === 0;
  const parts = [
    lead && !(counts && lead.code === 'container') && sentenceOf('detail', lead, file),
    ...reasons.map((reason) => messageOn(reason, file)),
    graver && graver !== lead && alsoMalwareLike(file, 'inner' in graver ? graver.inner : null),
    counts && countsMatter && !countsMislead && messageOn(counts, file),
  ].filter((part): part is string => Boolean(part));
  return parts.length > 0 ? parts : [NO_DECISION];
}

function adviceOn(decision: Decision, file: Subject): string {
  const { level, outcome, lead, findings, gaps } = decision;
  // Under a warning, graver evidence still decides what to do.
  // A signature or a mark may lead the answer, but does not close a gap.
  const decisive =
    malwareLikeFinding(decision) ?? (level === 'not-assessed' ? (gaps[0] ?? lead) : lead);
  // No checksum would match a file that is cut short.
  const cut = level === 'suspicious' && gaps.find(({ code }) => code === 'truncated');
  const own =
    (decisive && sentenceOf('advice', decisive, file)) || (cut && sentenceOf('advice', cut, file));
  const advice = own || usualAdvice(level, file);
  if (outcome !== 'warning' && findings.some(({ code }) => code === 'checksum-match')) {
    // A match says who published the file. It neither closes a gap nor makes malware harmless.
    return afterAMatch(level === 'malware-like' || (own && isGap(decisive!)) ? advice : undefined);
  }
  return sentences(file.parent && level === 'no-signs' && checkTheOuterFile(file.parent), advice);
}

export function answerFor(file: Subject, decision: Decision, provisional: boolean): Answer {
  const { level, outcome, lead, findings, gaps } = decision;
  if (provisional && !findings.some(isAlarm)) {
    const undecided = { level: 'not-assessed', outcome: 'not-assessed', basis: null } as const;
    return {
      ...undecided,
      blame: null,
      provisional,
      ...STILL_CHECKING,
      reasons: [STILL_CHECKING.explanation],
      caveats: [],
    };
  }
  const reasons = reasonsFor(decision, file);
  const limits = [...gaps, ...findings.filter((finding) => isShownAs('isCaveat', finding, level))];
  return {
    level,
    outcome,
    basis: lead?.code ?? null,
    blame: lead?.code === 'holds-alarm' ? lead.inner.name : null,
    provisional,
    headline: (lead && sentenceOf('headline', lead, file)) || usualHeadline(level, file),
    explanation: sentences(...reasons),
    reasons,
    advice: adviceOn(decision, file),
    caveats: [
      ...new Set(limits.filter((item) => item !== lead).map((item) => messageOn(item, file))),
    ],
  };
}
