// Gathers features from instructions into blocks, functions and the file, and matches each scope as it ends.
import type { Program, Visitor } from '../program.ts';
import type { FeatureIndex } from './feature-index.ts';
import { Matcher, note, type Found } from './matcher.ts';
import type { CapaRules, Rule, Scope } from './rules.ts';

const SCOPES: Scope[] = ['instruction', 'basic block', 'function', 'file'];

/** `reasons` gives the features by which it matches, each with its places. */
export type OnMatch = (rule: Rule, address: number, reasons: () => [number, number[]][]) => void;

export class Scopes implements Omit<Visitor, 'stackString'> {
  onMatch: OnMatch = () => undefined;
  private readonly matchers: Record<Scope, Matcher>;
  private readonly idsOfTexts = new Map<string, number[]>();
  private inInstruction: number[] = [];
  private inBlock: Found = new Map();
  private inFunction: Found = new Map();
  private readonly inFile: Found = new Map();

  constructor(
    rules: CapaRules,
    private readonly index: FeatureIndex,
    { globals }: Pick<Program, 'globals'>,
  ) {
    const ids = new Set(globals.flatMap(([kind, value]) => index.idOf(kind, value) ?? []));
    const matchers = SCOPES.map((scope) => [scope, new Matcher(rules, scope, ids)]);
    this.matchers = Object.fromEntries(matchers);
  }

  feature(kind: string, value: string | number, at?: number): void {
    const id = this.index.idOf(kind, value);
    if (id === undefined) return;
    if (at === undefined) this.inInstruction.push(id);
    else note(this.inBlock, id, at);
  }

  text(text: string): void {
    if (!this.idsOfTexts.has(text)) this.idsOfTexts.set(text, this.index.inText(text));
    this.inInstruction.push(...this.idsOfTexts.get(text)!);
  }

  data(bytes: Uint8Array, offset: number): void {
    this.inInstruction.push(...this.index.atStartOf(bytes, offset));
  }

  endInstruction(address: number): void {
    let ids: Iterable<number> = this.inInstruction;
    if (this.matchers.instruction.mayMatch(this.inInstruction)) {
      const found: Found = new Map();
      for (const id of this.inInstruction) found.set(id, [address]);
      this.match('instruction', found, address);
      ids = found.keys();
    }
    for (const id of ids) note(this.inBlock, id, address);
    this.inInstruction = [];
  }

  endBlock(address: number): void {
    this.feature('basic block', '', address);
    this.match('basic block', this.inBlock, address);
    this.passUp();
  }

  endFunction(address: number): void {
    this.passUp();
    this.match('function', this.inFunction, address);
    this.inFunction = new Map();
  }

  /** `features` and `texts` come with their offsets, by which they are counted. */
  endFile(features: Program['fileFeatures'], texts: Iterable<[string, number]>): void {
    features.forEach(([kind, value], at) => {
      const id = this.index.idOf(kind, value);
      if (id !== undefined) note(this.inFile, id, at);
    });
    for (const [text, at] of texts)
      for (const id of this.index.inText(text)) note(this.inFile, id, at);
    this.match('file', this.inFile, 0);
  }

  private passUp(): void {
    for (const [id, places] of this.inBlock) {
      const known = this.inFunction.get(id);
      if (!known) this.inFunction.set(id, places);
      else for (const at of places) known.push(at);
    }
    this.inBlock = new Map();
  }

  private match(scope: Scope, found: Found, address: number): void {
    const matcher = this.matchers[scope];
    matcher.match(found, address, (rule) => {
      // A rule on the whole file sees the matches in its functions, and none of their features.
      if (scope !== 'file') for (const id of rule.gives) note(this.inFile, id, address);
      this.onMatch(rule, address, () =>
        matcher.reasonsFor(rule.condition, found).map((id) => [id, found.get(id) ?? []]),
      );
    });
  }
}
