// Rules made ready for the search, and what a file shows of their clues.
import type { Facts } from '../../formats/finding.ts';
import { CallIndex, type Calls } from '../../formats/pe/evidence/calls.ts';
import type { BehaviourRule } from './rule.ts';
import { isHidden, type Quote } from './search/layer.ts';
import { MIN_PHRASE_LENGTH } from './search/phrases.ts';
import { Phrases, type Matches } from './search/search.ts';
import { signsOf } from './signs.ts';

/** A quotation from the file. One that comes from a table, not from the search, has no place. */
export type BehaviourEvidence = Quote | { text: string };

/** What a Windows program's tables tell. */
export interface Parsed {
  calls?: Calls;
  facts?: Facts;
}

/** `kind:rest`. Any other clue is a phrase. */
const PREFIXED = /^(call|hidden|sign):(.+)$/;

function parseClue(clue: string): [kind: string, rest: string] {
  const [, kind = 'phrase', rest = clue] = PREFIXED.exec(clue) ?? [];
  return [kind, rest];
}

/** Scripts double the backslashes of a path, or turn them round. */
function spellingsOf(phrase: string): string[] {
  return [...new Set(['\\', '\\\\', '/'].map((slash) => phrase.replaceAll('\\', slash)))];
}

/** The last part of a call's name that is long enough to be searched for. */
function searchedPart(name: string): string | undefined {
  return name.split(/::|\./).findLast(({ length }) => length >= MIN_PHRASE_LENGTH);
}

/** Whether finding the searched part is finding the call. `Load` or `connect` could mean anything. */
function isOwnName(name: string): boolean {
  const part = searchedPart(name) ?? '';
  return name.endsWith(part) && /[a-z][A-Z]/.test(part);
}

export class RuleSet {
  readonly phrases: Phrases;
  /** The clues that each phrase serves. */
  private readonly served: string[][];
  private readonly callNames = new Set<string>();

  constructor(readonly rules: BehaviourRule[]) {
    const byPhrase = new Map<string, string[]>();
    for (const clue of new Set(
      rules.flatMap(({ when }) => when.flat().flatMap((it) => it.clues)),
    )) {
      const [kind, rest] = parseClue(clue);
      if (kind === 'sign') continue;
      if (kind === 'call') this.callNames.add(rest);
      const text = kind === 'call' ? searchedPart(rest) : rest;
      for (const phrase of text ? spellingsOf(text) : []) {
        byPhrase.set(phrase, [...(byPhrase.get(phrase) ?? []), clue]);
      }
    }
    this.phrases = new Phrases([...byPhrase.keys()]);
    this.served = [...byPhrase.values()];
  }

  cluesIn(matches: Matches, { calls, facts = {} }: Parsed): Map<string, BehaviourEvidence> {
    const found = new Map<string, BehaviourEvidence>();
    const note = (clue: string, evidence?: BehaviourEvidence): void => {
      if (evidence && !found.has(clue)) found.set(clue, evidence);
    };
    const index = calls && new CallIndex(calls, this.callNames);
    const linked = (name: string): BehaviourEvidence | undefined =>
      index?.find([name]).map((text) => ({ text }))[0];

    for (const [phrase, quote] of [...matches.plain, ...matches.hidden]) {
      for (const clue of this.served[phrase]) {
        const [kind, name] = parseClue(clue);
        if (kind !== 'call') note(clue, kind === 'phrase' || isHidden(quote) ? quote : undefined);
        else if (linked(name)) note(clue, { ...quote, ...linked(name) });
        // A Windows program holds the names of many functions that it never calls.
        else if (isOwnName(name) && (!calls || isHidden(quote))) note(clue, quote);
      }
    }
    if (index) for (const name of this.callNames) note(`call:${name}`, linked(name));
    for (const [sign, evidence] of Object.entries(signsOf(matches, facts))) {
      note(`sign:${sign}`, evidence);
    }
    return found;
  }
}
