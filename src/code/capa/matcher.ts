// Evaluates the rules of one scope. Each is indexed by its rarest features, so that it is seldom met.
import { sum } from 'd3-array';
import type { CapaRules, Condition, Feature, Rule, Scope } from './rules.ts';

/** The places at which each feature was seen, by the feature's index. */
export type Found = Map<number, number[]>;

const SMALL_NUMBER = 0x1000;

/** Roughly how often code has it. */
function commonnessOf({ kind, value }: Feature): number {
  if (kind === 'mnemonic' || kind === 'basic block') return 1000;
  if (kind === 'characteristic') return 300;
  if (/number|offset/.test(kind))
    return Math.abs(Number(value)) <= SMALL_NUMBER
      ? 400 / Math.log2(2 + Math.abs(Number(value)))
      : 2;
  return kind === 'match' ? 10 : 1;
}

const lastFirst = (a: number, b: number): number => b - a;

export function note(found: Found, id: number, at: number): void {
  if (!found.get(id)?.push(at)) found.set(id, [at]);
}

export class Matcher {
  private readonly byTrigger: (number[] | undefined)[] = [];
  /** Those that can match where none of their features is. */
  private readonly always: number[] = [];
  private readonly rules: Rule[];
  private readonly features: Feature[];

  /** `globals` are the features that hold everywhere in the program. */
  constructor(
    { rules, features }: CapaRules,
    scope: Scope,
    private readonly globals: Set<number>,
  ) {
    this.features = features;
    this.rules = rules.filter((rule) => rule.scope === scope);
    this.rules.forEach(({ condition }, index) => {
      const triggers = this.triggersOf(condition);
      if (!triggers) this.always.push(index);
      for (const id of new Set(triggers)) (this.byTrigger[id] ??= []).push(index);
    });
  }

  mayMatch(ids: number[]): boolean {
    return this.always.length > 0 || ids.some((id) => this.byTrigger[id]);
  }

  /** Adds what each match gives to `found`, at `address`. */
  match(found: Found, address: number, onMatch: (rule: Rule, found: Found) => void): void {
    const waiting = [...this.always];
    for (const id of found.keys()) {
      const triggered = this.byTrigger[id];
      if (triggered) waiting.push(...triggered);
    }
    waiting.sort(lastFirst);
    for (let done = -1, index; (index = waiting.pop()) !== undefined;) {
      if (index <= done) continue;
      const rule = this.rules[(done = index)];
      if (!this.holds(rule.condition, found)) continue;
      onMatch(rule, found);
      for (const id of rule.gives) {
        note(found, id, address);
        waiting.push(...(this.byTrigger[id] ?? []));
      }
      waiting.sort(lastFirst);
    }
  }

  /** The features by which a condition holds. */
  reasonsFor(condition: Condition, found: Found): number[] {
    if (!this.holds(condition, found)) return [];
    if (typeof condition === 'number') return [condition];
    if ('count' in condition) return [condition.count];
    return 'of' in condition ? condition.of.flatMap((part) => this.reasonsFor(part, found)) : [];
  }

  private holds(condition: Condition, found: Found): boolean {
    if (typeof condition === 'number') return found.has(condition) || this.globals.has(condition);
    if ('not' in condition) return !this.holds(condition.not, found);
    if ('count' in condition) {
      const count = new Set(found.get(condition.count)).size;
      return count >= condition.least && count <= (condition.most ?? Infinity);
    }
    let [needed, spare] = [condition.least, condition.of.length - condition.least];
    for (const part of condition.of) {
      if (needed <= 0 || spare < 0) break;
      if (this.holds(part, found)) needed--;
      else spare--;
    }
    return needed <= 0;
  }

  /** Features of which one is there wherever the condition holds. Null if there are none such. */
  private triggersOf(condition: Condition): number[] | null {
    if (typeof condition === 'number') {
      if (this.globals.has(condition)) return null;
      return /^(?:os|arch|format)$/.test(this.features[condition].kind) ? [] : [condition];
    }
    if ('not' in condition || condition.least === 0) return null;
    if ('count' in condition) return [condition.count];
    const costOf = (ids: number[]): number => sum(ids, (id) => commonnessOf(this.features[id]));
    const usable = condition.of.map((part) => this.triggersOf(part)).filter((ids) => ids !== null);
    // Of any so many parts, at least one must hold.
    const enough = condition.of.length - condition.least + 1;
    if (usable.length < enough) return null;
    return usable
      .sort((a, b) => costOf(a) - costOf(b))
      .slice(0, enough)
      .flat();
  }
}
