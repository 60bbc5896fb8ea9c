// The one place where findings and gaps become a level. What a file holds arrives as findings too.
import type { Finding, Gap, Severity } from './finding.ts';

export type Level = 'malware-like' | 'suspicious' | 'no-signs' | 'not-assessed';

/** From the least pressing to the most. Each has an exit code. */
export const OUTCOMES = [
  'no-signs',
  'not-assessed',
  'error',
  'suspicious',
  'malware-like',
  'warning',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Decision {
  level: Level;
  outcome: Outcome;
  /** What the answer rests on most. Null where nothing was found and nothing was cleared. */
  lead: Finding | Gap | null;
}

/** A warning leads, as it is a fact and not an estimate. */
const ALARMS: Severity[] = ['warning', 'malware-like', 'suspicious'];
/** These say that a file is no code at all, so they lead only where nothing else does. */
const PLAIN_DATA: Finding['code'][] = ['inert', 'unknown-data', 'empty', 'not-a-program'];

export const isAlarm = ({ severity }: Finding): boolean => ALARMS.includes(severity);
export const isPlainData = ({ code }: Finding): boolean => PLAIN_DATA.includes(code);

export function worse(a: Outcome, b: Outcome): Outcome {
  return OUTCOMES.indexOf(a) >= OUTCOMES.indexOf(b) ? a : b;
}

function levelAndLead(findings: Finding[], gaps: Gap[]): Omit<Decision, 'outcome'> {
  const first = (severity: Severity): Finding | undefined =>
    findings.find((finding) => finding.severity === severity);
  const coded = (wanted: Finding['code']): Finding | undefined =>
    findings.find(({ code }) => code === wanted);
  const alarm = coded('known-bad') ?? ALARMS.map(first).find(Boolean);
  if (alarm) return { level: first('malware-like') ? 'malware-like' : 'suspicious', lead: alarm };

  // The user or a publisher answers for what the checks cannot tell, but not for what they missed.
  const signed = coded('known-good') ?? coded('trusted-signature');
  if (gaps.length > 0) return { level: 'not-assessed', lead: signed ?? gaps[0] };
  if (signed) return { level: 'no-signs', lead: signed };

  const doubt = first('undecided') ?? findings.find(isPlainData);
  const clear = first('clear');
  if (clear && !doubt) return { level: 'no-signs', lead: clear };
  return { level: 'not-assessed', lead: doubt ?? null };
}

export function decide(findings: Finding[], gaps: Gap[]): Decision {
  const { level, lead } = levelAndLead(findings, gaps);
  const warned = findings.some(({ severity }) => severity === 'warning');
  // That a file cut short has unreadable parts is no failure of its own.
  const isCut = gaps.some(({ code }) => code === 'truncated');
  const failed =
    gaps.some(({ code, failed }) => failed && !(isCut && code === 'holds-unexamined')) ||
    findings.some((finding) => finding.code === 'checksum-unusable' && finding.isRequired);
  return { level, lead, outcome: warned ? 'warning' : failed ? worse(level, 'error') : level };
}
