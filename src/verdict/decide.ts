// Applies the policy to a file's findings and gaps. What a file contains arrives as findings too.
import { group } from 'd3-array';
import type { Finding, Gap } from '../formats/finding.ts';
import {
  isFailure,
  OVERRIDES,
  POLICY,
  WEIGHTS,
  type Circumstances,
  type Level,
  type Override,
  type PolicyRule,
  type Severity,
  type Weight,
} from './policy.ts';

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

export type WeighedFinding = Finding & { severity: Severity; overriddenBy?: Override };

export interface Decision {
  level: Level;
  outcome: Outcome;
  /** What the answer rests on most. Null where nothing was found and nothing was cleared. */
  lead: WeighedFinding | Gap | null;
  /** Both are in the policy's order, with overridden findings last. */
  findings: WeighedFinding[];
  gaps: Gap[];
}

const RULES_BY_CODE = group(POLICY, ({ code }) => code);
const RANKS = new Map(POLICY.map((rule, rank) => [rule, rank]));

export function ruleFor(item: Finding | Gap): PolicyRule {
  return RULES_BY_CODE.get(item.code)!.find(({ when }) => !when || when(item as never))!;
}

const isOverridden = (item: Finding | Gap): boolean => 'overriddenBy' in item;

export const weightOf = (item: Finding | Gap): Weight =>
  isOverridden(item) ? 'info' : ruleFor(item).weight;

export const isGap = (item: Finding | Gap): item is Gap => ruleFor(item).weight === 'gap';

export const isAlarm = (finding: Finding): boolean =>
  ['malware-like', 'warning', 'suspicious'].includes(weightOf(finding));

/** Whether the file that contains this one takes it over. */
export const isInherited = (item: Finding | Gap): boolean =>
  !isOverridden(item) && (ruleFor(item).inherited ?? WEIGHTS[weightOf(item)].inherited);

/** Whether it only sums up the files inside. */
export const isSummary = (item: Finding | Gap): boolean => ruleFor(item).inherited === false;

export function worse(a: Outcome, b: Outcome): Outcome {
  return OUTCOMES.indexOf(a) >= OUTCOMES.indexOf(b) ? a : b;
}

function inPolicyOrder<Item extends Finding | Gap>(items: Item[]): Item[] {
  const rankOf = (item: Item): number =>
    RANKS.get(ruleFor(item))! + (isOverridden(item) ? POLICY.length : 0);
  return items.toSorted((a, b) => rankOf(a) - rankOf(b));
}

/** A finding that an earlier decision has weighed is weighed afresh. */
function weigh(findings: Finding[], gaps: Gap[], isProvisional: boolean): WeighedFinding[] {
  const circumstances: Circumstances = {
    has: (wanted) => [...findings, ...gaps].some(({ code }) => code === wanted),
    gaps,
    contents: findings.find((finding) => finding.code === 'holds'),
    isProvisional,
  };
  return findings.map((finding) => {
    const rule = ruleFor(finding);
    const overriddenBy = rule.overriddenBy?.find((override) => OVERRIDES[override](circumstances));
    if (overriddenBy) return { ...finding, severity: 'info', overriddenBy };
    const weighed: WeighedFinding = { ...finding, severity: WEIGHTS[rule.weight].severity! };
    delete weighed.overriddenBy;
    return weighed;
  });
}

export function decide(found: Finding[], missed: Gap[], isProvisional = false): Decision {
  const findings = inPolicyOrder(weigh(found, missed, isProvisional));
  const gaps = inPolicyOrder(missed);
  const counted = inPolicyOrder([...findings, ...gaps]).filter((item) => weightOf(item) !== 'info');
  const weights = counted.map(weightOf);
  const heaviest = (Object.keys(WEIGHTS) as Weight[]).find((weight) => weights.includes(weight));
  const level = WEIGHTS[heaviest ?? 'info'].level ?? 'not-assessed';
  const outcome = weights.includes('warning')
    ? 'warning'
    : worse(level, isFailure(findings, gaps) ? 'error' : level);
  return { level, outcome, lead: counted[0] ?? null, findings, gaps };
}
