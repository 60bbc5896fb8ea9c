// Finds the few rules that could match a file, so that YARA-X need not compile or run the others.
// First a rule's n-grams and facts must be present. Then its whole strings are searched for.
import { hasSegment } from './find-segment.ts';
import { gramPrefilter, GramSet } from './grams.ts';
import { needOf } from './needs.ts';
import { parseRule } from './parse-rule.ts';
import {
  allOf,
  IS_PE,
  isMet,
  startKey,
  type Clue,
  type Prefilter,
  type Test,
} from './prefilter.ts';
import { hasFactClue, programClues } from './program-clues.ts';

/** Past this many searches of one file, YARA-X's single pass is quicker. */
const MAX_SEARCHES = 200;

const isGram = (test: Prefilter): test is number => typeof test === 'number' && test > 0;

function leastGramsOf(need: Prefilter): number {
  if (!Array.isArray(need)) return Number(isGram(need));
  const each = need
    .slice(1)
    .map(leastGramsOf)
    .sort((a, b) => a - b);
  return each.slice(0, need[0]).reduce((sum, count) => sum + count, 0);
}

/** What the build works out for each rule, in a form that is quick to load. */
export interface ScreenedRule {
  text: string;
  /** Its prefilter of n-grams and facts, as JSON. */
  need: string;
  /** Every n-gram in that, and how many of them a file must have at the least. */
  grams: number[];
  leastGrams: number;
}

export function screenedRule(text: string): ScreenedRule {
  const need = needOf(parseRule(text)!, gramPrefilter);
  const gramsIn = (part: Prefilter): number[] =>
    Array.isArray(part) ? part.slice(1).flatMap(gramsIn) : isGram(part) ? [part] : [];
  return { text, need: JSON.stringify(need), grams: gramsIn(need), leastGrams: leastGramsOf(need) };
}

export class Screen {
  private readonly grams: GramSet;
  /** Each use of an n-gram is an entry. These give a key's last entry, and each entry's rule and previous one. */
  private readonly lastEntries = new Map<number, number>();
  private readonly entryRules: number[] = [];
  private readonly previousEntries: number[] = [];
  private readonly indexes: number[];
  private readonly leastGrams: Int32Array;
  /** Both are made when a rule first gets that far. */
  private readonly needs: Prefilter[] = [];
  private readonly wholeStrings: Prefilter[] = [];

  constructor(private readonly rules: ScreenedRule[]) {
    rules.forEach(({ grams }, rule) => {
      for (const key of grams) {
        this.previousEntries.push(this.lastEntries.get(key) ?? -1);
        this.lastEntries.set(key, this.entryRules.push(rule) - 1);
      }
    });
    this.indexes = [...rules.keys()];
    this.leastGrams = Int32Array.from(rules, ({ leastGrams }) => leastGrams);
    this.grams = new GramSet([...this.lastEntries.keys()]);
  }

  /** The indexes of the rules that could match. */
  async pass(bytes: Uint8Array): Promise<number[]> {
    const start = startKey(bytes);
    const grams = this.grams.findIn(bytes);
    const clues = new Set<Clue>([start, ...(start === IS_PE ? await programClues(bytes) : [])]);
    const counts = new Int32Array(this.rules.length);
    for (const key of grams) {
      clues.add(key);
      for (let entry = this.lastEntries.get(key)!; entry >= 0; entry = this.previousEntries[entry])
        counts[this.entryRules[entry]]++;
    }
    let searches = 0;
    const passes = (test: Test): boolean => {
      if (typeof test === 'number') return clues.has(test);
      if (typeof test === 'string') return hasFactClue(clues, test);
      if ('maxSize' in test) return bytes.length <= test.maxSize;
      return ++searches > MAX_SEARCHES || hasSegment(bytes, test);
    };
    return this.indexes.filter(
      (rule) =>
        counts[rule] >= this.leastGrams[rule] &&
        isMet((this.needs[rule] ??= JSON.parse(this.rules[rule].need)), passes) &&
        isMet(this.withWholeStrings(rule), passes),
    );
  }

  /** The n-grams come first, so that only strings which may be there are searched for. */
  private withWholeStrings(rule: number): Prefilter {
    return (this.wholeStrings[rule] ??= needOf(parseRule(this.rules[rule].text)!, (form) =>
      allOf([gramPrefilter(form), ...form.toSorted((a, b) => b.bytes.length - a.bytes.length)]),
    ));
  }
}
