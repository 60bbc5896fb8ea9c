// Puts a decision into words.
import { decide, isAlarm, type Level, type Outcome } from './decide.ts';
import type { Facts, Finding, Gap, Worded } from './finding.ts';
import { HEED_THE_OUTER_FILE, NOUNS, usualAdvice } from './wording/advice.ts';
import { alsoMalwareLike } from './wording/contents.ts';
import { FACTS, FINDINGS, GAPS } from './wording/tables.ts';
import type { FactRow, Subject, Wording } from './wording/wording.ts';

export interface Answer {
  level: Level;
  /** The level, unless a warning or a failure outranks it. It gives the exit code. */
  outcome: Outcome;
  /** The code of the finding or gap that leads. */
  basis: string | null;
  /** The name of the file inside that raised the alarm. */
  blame: string | null;
  /** More evidence is still to come. A finished report never is. */
  provisional: boolean;
  headline: string;
  explanation: string;
  advice: string;
  /** What limits this answer, beyond what the explanation says. */
  caveats: string[];
}

const USUAL_HEADLINES: Record<Level, (noun: string) => string> = {
  'malware-like': (noun) => `This ${noun} looks like malware`,
  suspicious: (noun) => `This ${noun} looks suspicious`,
  'no-signs': (noun) => `No signs of malware in this ${noun}`,
  'not-assessed': (noun) => `Bytelens cannot tell whether this ${noun} is harmful`,
};

const HOLDERS: Subject['role'][] = ['archive', 'installer', 'mail', 'data'];

const STILL_CHECKING = {
  level: 'not-assessed',
  outcome: 'not-assessed',
  basis: null,
  headline: 'Still checking',
  explanation: 'The first look raised no alarm, but most of the checks are still to come.',
  advice: 'Wait for the whole answer before you open it.',
} as const;

function wordingOf(item: Finding | Gap): Wording<object> {
  return ('severity' in item ? FINDINGS[item.code] : GAPS[item.code]) as Wording<object>;
}

export function worded<T extends Finding | Gap>(item: T, file: Subject): Worded<T> {
  return { ...item, message: wordingOf(item).message(item, file) };
}

export function factRows(facts: Facts = {}): FactRow[] {
  const describers: Record<string, (data: never) => FactRow[]> = FACTS;
  return Object.entries(facts).flatMap(([key, data]) =>
    data ? describers[key](data as never) : [],
  );
}

export function answerFor(
  file: Subject,
  findings: Worded<Finding>[],
  gaps: Worded<Gap>[],
  provisional: boolean,
): Answer {
  const decision = decide(findings, gaps);
  const { level, outcome } = decision;
  const lead = decision.lead as Worded<Finding | Gap> | null;
  const alarmed = findings.some(isAlarm);
  const limits = [...gaps, ...findings.filter((finding) => wordingOf(finding).isCaveat)];
  const caveats = [
    ...new Set(limits.filter((item) => item !== lead).map(({ message }) => message)),
  ];
  if (provisional && !alarmed) {
    return { ...STILL_CHECKING, blame: null, provisional, caveats: [] };
  }

  const sentence = (part: 'headline' | 'advice', item = lead): string | undefined =>
    item ? wordingOf(item)[part]?.(item, file) : undefined;
  const tally = findings.find(({ code }) => code === 'holds');
  // Under a warning, graver evidence still gives the level and decides what to do.
  const graver = findings.find(({ severity }) => severity === 'malware-like');
  const explanation = [
    !(tally && lead?.code === 'container') && lead?.message,
    graver &&
      outcome === 'warning' &&
      alsoMalwareLike(graver.code === 'holds-alarm' ? graver.inner : undefined),
    // Under an alarm, that the rest looks fine is beside the point, unless a program carries it.
    (file.role === 'program'
      ? lead?.code !== 'holds-alarm'
      : !alarmed && HOLDERS.includes(file.role)) && tally?.message,
  ];
  const isMatched = outcome !== 'warning' && findings.some(({ code }) => code === 'checksum-match');
  // No checksum would match a file that is cut short.
  const cut = level === 'suspicious' ? gaps.find(({ code }) => code === 'truncated') : undefined;
  const advice =
    sentence('advice', graver ?? lead) ??
    (cut && sentence('advice', cut)) ??
    usualAdvice(level, file, isMatched);
  return {
    level,
    outcome,
    basis: lead?.code ?? null,
    blame: lead?.code === 'holds-alarm' ? lead.inner.name : null,
    provisional,
    headline: sentence('headline') ?? USUAL_HEADLINES[level](NOUNS[file.role]),
    explanation: explanation.filter(Boolean).join(' ') || 'No check could decide either way.',
    advice: file.parent && level === 'no-signs' ? `${HEED_THE_OUTER_FILE} ${advice}` : advice,
    caveats,
  };
}
