import { expose } from 'comlink';
import type { RuleMatch } from '../src/report/report.ts';
import { ruleEngine, type RuleError } from '../src/checks/rules/engine.ts';

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

const rulesWorker = {
  compile: async (wasm: Blob, source: string): Promise<RuleError[]> =>
    ruleEngine.compile(await bytesOf(wasm), source),
  match: async (content: Blob): Promise<RuleMatch[]> => ruleEngine.match(await bytesOf(content)),
};

export type RulesWorker = typeof rulesWorker;
expose(rulesWorker);
