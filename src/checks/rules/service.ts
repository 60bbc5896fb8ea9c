// What a rules worker or thread offers: one set of rules, the user's or the packs, to match files with.
import { RuleSet, startYara, type Compiled } from './engine.ts';
import type { RuleFile } from './files.ts';
import type { RuleMatch } from './match.ts';
import { PackSet } from './packs/pack-set.ts';
import { openPack, type Pack } from './packs/pack.ts';

let match: (bytes: Uint8Array, name: string) => RuleMatch[] | Promise<RuleMatch[]>;

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

export const ruleService = {
  async compile(wasm: Blob, files: RuleFile[]): Promise<Compiled> {
    startYara(await bytesOf(wasm));
    const rules = new RuleSet(files);
    // Where there is no choice, a match does not say which file its rule is in.
    match = (bytes, name) =>
      rules
        .match(bytes, name)
        .map(({ file, ...rest }) => (file && files.length > 1 ? { ...rest, file } : rest));
    return rules.compiled;
  },

  async loadPacks(wasm: Blob, files: Blob[]): Promise<Compiled> {
    let started: Promise<void> | undefined;
    const startEngine = (): Promise<void> => (started ??= bytesOf(wasm).then(startYara));
    const packs = new PackSet(await Promise.all(files.map(openPack<Pack>)), startEngine);
    match = (bytes, name) => packs.match(bytes, name);
    return packs.compiled;
  },

  match: async (content: Blob | Uint8Array, name: string): Promise<RuleMatch[]> =>
    match(content instanceof Blob ? await bytesOf(content) : content, name),
};

export type RuleService = typeof ruleService;
