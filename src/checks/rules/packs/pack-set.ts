// Matches a file against the packs, compiling only the rules that pass the screen.
import { magic, viewOf } from '../../../bytes/bytes.ts';
import { RuleSet, type Compiled } from '../engine.ts';
import type { Pack, PackMatch } from './pack.ts';
import { Screen, startKey } from './screen.ts';

const IS_PE = startKey(magic('MZ'));

/**
 * YARA-X takes time that grows with the square of a program's exports: seconds for a large library.
 * So rules that do not ask for them run while the header's pointer to them is zero.
 */
function withExportsHidden<T>(bytes: Uint8Array, use: () => T): T {
  const view = viewOf(bytes);
  const optionalHeader = bytes.length < 64 ? Infinity : view.getUint32(60, true) + 24;
  const pointer = optionalHeader + (bytes[optionalHeader + 1] === 2 ? 112 : 96);
  if (pointer + 4 > bytes.length) return use();
  const address = view.getUint32(pointer);
  view.setUint32(pointer, 0);
  try {
    return use();
  } finally {
    view.setUint32(pointer, address);
  }
}

export class PackSet {
  readonly compiled: Compiled;
  private readonly rules: (Pack['rules'][number] & { pack: string })[];
  private readonly screen: Screen;
  /** The rules that pass for any PE, such as those on its time stamp. They stay compiled, with the probes. */
  private readonly standing: Set<number>;
  private standingSet: RuleSet | null = null;

  constructor(private readonly packs: Pack[]) {
    this.rules = packs.flatMap(({ title, rules }) =>
      rules.map((rule) => ({ ...rule, pack: title })),
    );
    this.screen = new Screen(this.rules.map(({ need }) => need));
    this.standing = new Set(
      this.screen.pass(new Set([IS_PE]), 0).filter((i) => !this.rules[i].text.includes('export')),
    );
    this.compiled = { ruleCount: this.rules.length, errors: [] };
  }

  /** Does now what the first PE would otherwise wait for. */
  warm(): RuleSet {
    const probes = this.packs.map(({ probes }) => probes);
    return (this.standingSet ??= this.compile([...this.standing], probes));
  }

  match(bytes: Uint8Array, path: string): PackMatch[] {
    const clues = this.screen.findClues(bytes);
    const isPe = clues.has(IS_PE);
    const first = isPe ? withExportsHidden(bytes, () => this.warm().match(bytes, path)) : [];
    for (const { file, rule } of first) if (!file) clues.add(rule);
    const matches = first.filter(({ file }) => file);

    const rest = this.screen
      .pass(clues, bytes.length)
      .filter((index) => !(isPe && this.standing.has(index)));
    if (rest.length > 0) {
      const candidates = this.compile(rest);
      matches.push(...candidates.match(bytes, path));
      candidates.free();
    }
    return matches.map(({ file, ...match }) => {
      const { pack, family, kind, date } = this.rules[Number(file)];
      return { ...match, pack, family, kind, date };
    });
  }

  /** A rule's file is named by its index. Probes have no name. */
  private compile(indexes: number[], probes: string[] = []): RuleSet {
    const set = new RuleSet([
      ...indexes.map((index) => ({ name: String(index), text: this.rules[index].text })),
      ...probes.map((text) => ({ name: '', text })),
    ]);
    const [error] = set.compiled.errors;
    if (error) throw new Error(`A rule pack does not compile: ${error.message}`);
    return set;
  }
}
