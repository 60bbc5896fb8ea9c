// The shape of a behaviour's rule. The rules themselves are in rules/, and ship as packed.json.

/** What no single phrase shows: it comes from the indicators, or from a .NET program's tables. */
export type Sign =
  'hidden-url' | 'numeric-url' | 'onion' | 'wallet' | 'wallets' | 'obfuscated' | 'mostly-resource';

/**
 * A clue is one of:
 * - a phrase of seven characters or more, in small letters, found in any case and encoding;
 * - `hidden:` and a phrase, found only under base 64 or an XOR key;
 * - `call:` and a Windows function without its A or W, a .NET member, a Go function or package, or a
 *   Rust crate. A program must be linked to it or hide its name, and a script must name it;
 * - `sign:` and a `Sign`.
 */
export interface Group {
  least: number;
  clues: string[];
}

export const WEIGHTS = {
  /** Ordinary software does this too. */
  dual: 1,
  /** Seldom innocent, but not enough alone. */
  odd: 2,
  /** Several clues that hardly ever meet in ordinary software. */
  grave: 4,
};

export interface BehaviourRule {
  id: string;
  /** Completes "It may …". */
  does: string;
  attack: [id: string, name: string];
  weight: keyof typeof WEIGHTS;
  /** One of these lists must hold in all its groups. */
  when: Group[][];
  /** A graver rule on the same matter, which stands in its place. */
  unless?: string;
}

/** Clues are separated by ` | `, or by the end of a line. */
export function atLeast(least: number, list: string): Group {
  return { least, clues: list.split(/ \| |\n/).flatMap((clue) => clue.trim() || []) };
}

export const any = (list: string): Group => atLeast(1, list);

/** Any one of these calls, which are separated by spaces. */
export function call(names: string, least = 1): Group {
  return {
    least,
    clues: names
      .trim()
      .split(/\s+/)
      .map((name) => `call:${name}`),
  };
}
