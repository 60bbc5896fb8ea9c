// From a file's clues to its behaviours, and from those to a level.
import { KIB } from '../../common/sizes.ts';
import { WEIGHTS, type Group, type BehaviourRule } from './rule.ts';

/** However many dual-use behaviours a program has, they count as this many. */
const MAX_DUAL_POINTS = 2;
const SUSPICIOUS_POINTS = 4;
const MALWARE_LIKE_POINTS = 8;
/** Larger programs collect dual-use behaviours from the libraries that are built into them. */
const SMALL_FILE_BYTES = 128 * KIB;

export interface Behaviour {
  rule: BehaviourRule;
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
export function matchRules(rules: BehaviourRule[], found: Clues): Behaviour[] {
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

/** `undecided` raises no alarm, but keeps a file from being called clean. */
export function levelOf(
  behaviours: Behaviour[],
  fileSize: number,
): 'undecided' | 'suspicious' | 'malware-like' | null {
  const pointsOf = (weight: BehaviourRule['weight']): number =>
    WEIGHTS[weight] * behaviours.filter(({ rule }) => rule.weight === weight).length;
  const telling = pointsOf('grave') + pointsOf('odd');
  const dual = Math.min(pointsOf('dual'), MAX_DUAL_POINTS);
  if (telling + dual >= MALWARE_LIKE_POINTS) return 'malware-like';
  if (telling + dual >= SUSPICIOUS_POINTS) return 'suspicious';
  const doesLittleElse = dual === MAX_DUAL_POINTS && fileSize < SMALL_FILE_BYTES;
  return telling > 0 || doesLittleElse ? 'undecided' : null;
}
