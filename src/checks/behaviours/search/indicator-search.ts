// Gathers one file's indicators from the places in its text that look promising.
import type { Indicator } from '../../../common/indicators/indicator.ts';
import { locateIndicators, MAX_INDICATORS } from '../../../common/indicators/indicators.ts';
import { isWallet, WALLET_LENGTHS, WALLET_STARTS } from '../../../common/indicators/wallets.ts';
import {
  MAX_INSPECTED_CHARACTERS,
  MAX_REGISTRY_KEYS,
  MAX_WALLET_CANDIDATES,
  REACH_CHARACTERS,
} from '../limits.ts';
import {
  countText,
  isHidden,
  isNearEdge,
  quoteAt,
  type Layer,
  type Place,
  type Quote,
} from './layer.ts';
import { MarkFilter } from './marks.ts';
import type { Run } from './runs.ts';

const BREAKS = /[ "'<>]/;
const WALLET_CODES = new Set([...WALLET_STARTS].map((character) => character.charCodeAt(0)));

export type QuotedIndicator = Quote & Pick<Indicator, 'kind'>;

export class IndicatorSearch {
  readonly found = new Map<string, QuotedIndicator>();
  private readonly marks = new MarkFilter();
  private readonly counts = new Map<string, number>();
  private inspected = 0;
  private words = 0;

  /** Returns the place up to which it has looked. */
  atMark(layer: Layer, run: Run, at: number): number {
    if (this.isSpent(layer, at) || !this.marks.isPromising(run, at)) return at;
    return this.inspect(layer, { at, step: run.step, key: 0 });
  }

  atWord(layer: Layer, { bytes, start: at, step }: Run, end: number): void {
    const length = (end - at) / step;
    if (length < WALLET_LENGTHS.least || length > WALLET_LENGTHS.most) return;
    if (!WALLET_CODES.has(bytes[at]) || isNearEdge(layer, at)) return;
    if (++this.words > MAX_WALLET_CANDIDATES) return;
    const word = quoteAt(layer, { at, step, key: 0 }, length);
    if (isWallet(word.text)) this.add({ ...word, kind: 'wallet' });
  }

  /** Where a phrase that starts an indicator has turned up under a key. */
  underKey(layer: Layer, place: Place): void {
    if (!this.isSpent(layer, place.at)) this.inspect(layer, place);
  }

  private isSpent(layer: Layer, at: number): boolean {
    return this.inspected > MAX_INSPECTED_CHARACTERS || isNearEdge(layer, at);
  }

  private inspect(layer: Layer, place: Place): number {
    const { at, step } = place;
    const before = countText(layer, { ...place, at: at - step }, -1, REACH_CHARACTERS);
    const after = countText(layer, place, 1, REACH_CHARACTERS);
    const start = at - before * step;
    const { text } = quoteAt(layer, { ...place, at: start }, before + after);
    this.inspected += text.length;
    // Where the text goes on, its outermost words may be cut, and are left out.
    const from = before < REACH_CHARACTERS ? 0 : Math.max(0, text.slice(0, before).search(BREAKS));
    let to = text.length;
    if (after === REACH_CHARACTERS) {
      while (to > before && !BREAKS.test(text[to - 1])) to--;
      if (to === before) to = text.length;
    }
    for (const { kind, value, offset } of locateIndicators(text.slice(from, to))) {
      const found = { ...place, at: start + (from + offset) * step };
      if (!this.found.has(value)) this.add({ ...quoteAt(layer, found, value.length), kind });
    }
    return start + to * step;
  }

  /** Kinds, and hidden ones, have room of their own, so that a long list cannot crowd out the rest. */
  private add(indicator: QuotedIndicator): void {
    const group = isHidden(indicator) ? 'hidden' : indicator.kind;
    const count = this.counts.get(group) ?? 0;
    const room = group === 'registry' ? MAX_REGISTRY_KEYS : MAX_INDICATORS;
    if (count >= room || this.found.has(indicator.text)) return;
    this.counts.set(group, count + 1);
    this.found.set(indicator.text, indicator);
  }
}
