// Matches a file against the packs. YARA-X gets only the rules that pass the screen, which for most files is none.
import { viewOf } from '../../../bytes/bytes.ts';
import { RuleSet, type Compiled } from '../engine.ts';
import type { RuleMatch } from '../match.ts';
import type { Pack, PackMatch } from './pack.ts';
import { startKey, IS_PE } from './prefilter.ts';
import { Screen } from './screen.ts';

/**
 * YARA-X takes time that grows with the square of a program's exports: seconds for a large library.
 * So rules that do not ask for them run while the header's pointer to them is zero.
 */
function withExportsHidden<T>(bytes: Uint8Array, use: () => T): T {
  const view = viewOf(bytes);
  const optionalHeader = bytes.length < 64 ? Infinity : view.getUint32(60, true) + 24;
  const pointer = optionalHeader + (bytes[optionalHeader + 1] === 2 ? 112 : 96);
  if (startKey(bytes) !== IS_PE || pointer + 4 > bytes.length) return use();
  const address = view.getUint32(pointer);
  view.setUint32(pointer, 0);
  try {
    return use();
  } finally {
    view.setUint32(pointer, address);
  }
}

/** A rule could see the hidden pointer through the module, a hash of the header, or a number read from it. */
const MAY_SEE_EXPORTS = /export|data_directories|checksum|\( ?0 ?,|int\d+(be)? ?\((?! ?0 ?\))/;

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
    const run = (): RuleMatch[] => set.match(bytes, path);
    const needsExports = candidates.some((i) => MAY_SEE_EXPORTS.test(this.rules[i].text));
    const matches = needsExports ? run() : withExportsHidden(bytes, run);
    set.free();
    return matches.map(({ file, ...match }) => {
      const { pack, family, kind, date } = this.rules[Number(file)];
      return { ...match, pack, family, kind, date };
    });
  }
}
