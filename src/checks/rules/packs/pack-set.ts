// Matches a file against the packs. YARA-X gets only the rules that pass the screen, which for most files is none.
import { RuleSet, type Compiled } from '../engine.ts';
import type { Pack, PackMatch } from './pack.ts';
import { Screen } from './screen.ts';

export class PackSet {
  readonly compiled: Compiled;
  private readonly rules: (Pack['rules'][number] & { pack: string })[];
  private readonly screen: Screen;

  /** `startEngine` is called before each use of YARA-X, which takes long to start. */
  constructor(
    packs: Pack[],
    private readonly startEngine?: () => Promise<void>,
  ) {
    this.rules = packs.flatMap(({ title, rules }) =>
      rules.map((rule) => ({ ...rule, pack: title })),
    );
    this.screen = new Screen(this.rules);
    this.compiled = { ruleCount: this.rules.length, errors: [] };
  }

  async match(bytes: Uint8Array, path: string): Promise<PackMatch[]> {
    const candidates = await this.screen.pass(bytes);
    if (candidates.length === 0) return [];
    await this.startEngine?.();
    // Each rule's file is named by its index.
    const set = new RuleSet(candidates.map((i) => ({ name: String(i), text: this.rules[i].text })));
    const [error] = set.compiled.errors;
    if (error) throw new Error(`A rule pack does not compile: ${error.message}`);
    const matches = set.match(bytes, path);
    set.free();
    return matches.map(({ file, ...match }) => {
      const { pack, family, kind, date } = this.rules[Number(file)];
      return { ...match, pack, family, kind, date };
    });
  }
}
