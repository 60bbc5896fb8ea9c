// From a file's clues to its behaviours, and from those to a level.
import { WEIGHTS, type Group, type Rule } from './rule.ts';

/** However many dual-use behaviours a program has, they count as this many. */
const MAX_DUAL_POINTS = 2;
const SUSPICIOUS_POINTS = 4;
const MALWARE_LIKE_POINTS = 8;

export interface Behaviour {
  rule: Rule;
  /** Those that were found, with one of each group first. */
  clues: string[];
}

type Clues = Pick<Set<string>, 'has'>;

function cluesFor(groups: Group[], found: Clues): string[] {
  const present = groups.map(({ clues }) => clues.filter((clue) => found.has(clue)));
  if (groups.some(({ least }, i) => present[i].length < least)) return [];
  return [...present.map(([first]) => first), ...present.flat()];
}

/** The gravest first. */
export function matchRules(rules: Rule[], found: Clues): Behaviour[] {
  const matched = rules
    .map((rule) => ({
      rule,
      clues: [...new Set(rule.when.flatMap((all) => cluesFor(all, found)))],
    }))
    .filter(({ clues }) => clues.length > 0);
  return matched
    .filter(({ rule }) => !matched.some((other) => other.rule.id === rule.unless))
    .sort((a, b) => WEIGHTS[b.rule.weight] - WEIGHTS[a.rule.weight]);
}

export function levelOf(behaviours: Behaviour[]): 'suspicious' | 'malware-like' | null {
  const count = (weight: Rule['weight']): number =>
    WEIGHTS[weight] * behaviours.filter(({ rule }) => rule.weight === weight).length;
  const points = count('grave') + count('odd') + Math.min(count('dual'), MAX_DUAL_POINTS);
  if (points >= MALWARE_LIKE_POINTS) return 'malware-like';
  return points >= SUSPICIOUS_POINTS ? 'suspicious' : null;
}
