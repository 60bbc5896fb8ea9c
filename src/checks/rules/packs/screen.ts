// Finds the few rules that could match a file, so that YARA-X need not compile or run the others.
// First a rule's n-grams and facts must be present. Then its whole strings are searched for.
import { hasSegment } from './find-segment.ts';
import { gramPrefilter, GramSet } from './grams.ts';
import { needOf } from './needs.ts';
import type { PackRule } from './pack.ts';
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

export class Screen {
  private readonly grams: GramSet;
  /** For each n-gram, the rules that ask for it. */
  private readonly askers = new Map<number, number[]>();
  /** The rules that a file can pass without any n-gram. */
  private readonly gramless: number[];
  /** Made when a rule first gets that far. */
  private readonly wholeStrings = new Map<number, Prefilter>();

  constructor(private readonly rules: Pick<PackRule, 'text' | 'need'>[]) {
    const add = (need: Prefilter, rule: number): void => {
      if (Array.isArray(need)) for (let i = 1; i < need.length; i++) add(need[i], rule);
      else if (isGram(need) && !this.askers.get(need)?.push(rule)) this.askers.set(need, [rule]);
    };
    rules.forEach(({ need }, rule) => add(need, rule));
    this.grams = new GramSet([...this.askers.keys()]);
    this.gramless = [...rules.keys()].filter((i) => isMet(rules[i].need, (test) => !isGram(test)));
  }

  /** The indexes of the rules that could match. */
  async pass(bytes: Uint8Array): Promise<number[]> {
    const start = startKey(bytes);
    const grams = this.grams.findIn(bytes);
    const clues = new Set<Clue>([start, ...(start === IS_PE ? await programClues(bytes) : [])]);
    const asked = new Set(this.gramless);
    for (const key of grams) {
      clues.add(key);
      for (const rule of this.askers.get(key)!) asked.add(rule);
    }
    let searches = 0;
    const passes = (test: Test): boolean => {
      if (typeof test === 'number') return clues.has(test);
      if (typeof test === 'string') return hasFactClue(clues, test);
      if ('maxSize' in test) return bytes.length <= test.maxSize;
      return ++searches > MAX_SEARCHES || hasSegment(bytes, test);
    };
    return [...asked]
      .filter((rule) => isMet(this.rules[rule].need, passes))
      .filter((rule) => isMet(this.withWholeStrings(rule), passes))
      .sort((a, b) => a - b);
  }

  /** The n-grams come first, so that only strings which may be there are searched for. */
  private withWholeStrings(rule: number): Prefilter {
    const need =
      this.wholeStrings.get(rule) ??
      needOf(parseRule(this.rules[rule].text)!, (form) =>
        allOf([gramPrefilter(form), ...form.toSorted((a, b) => b.bytes.length - a.bytes.length)]),
      );
    this.wholeStrings.set(rule, need);
    return need;
  }
}
