// Starts the workers that read and run rules.
import type { Remote } from 'comlink';
import yaraUrl from '../../../node_modules/@virustotal/yara-x/pkg/yara_x_js_bg.wasm?url';
import type { RulesWorker } from '../../../workers/rules.ts';
import rulesUrl from '../../../workers/rules.ts?worker&url';
import type { Compiled } from '../../checks/rules/engine.ts';
import type { RuleMatch } from '../../checks/rules/match.ts';
import { RuleRunner } from '../../checks/rules/runner.ts';
import { fetchBlob } from '../browser/downloads.ts';
import { WorkerHandle } from './worker-handle.ts';

export async function ruleRunner<Match extends RuleMatch>(
  name: string,
  load: (api: Remote<RulesWorker>, wasm: Blob) => Promise<Compiled>,
  matchSeconds?: number,
): Promise<RuleRunner<Blob, Match>> {
  const [script, wasm] = await Promise.all([fetchBlob(rulesUrl), fetchBlob(yaraUrl)]);
  return new RuleRunner(() => {
    const worker = new WorkerHandle<RulesWorker>(script, name);
    return {
      compile: () => worker.call((api) => load(api, wasm)),
      match: (content, path) => worker.call((api) => api.match(content, path) as Promise<Match[]>),
      end: () => worker.end(),
    };
  }, matchSeconds);
}

/** For reading rules files, which may mean unpacking a zip. */
export async function inRulesWorker<T>(use: (api: Remote<RulesWorker>) => Promise<T>): Promise<T> {
  const worker = new WorkerHandle<RulesWorker>(await fetchBlob(rulesUrl), 'rules reader');
  return worker.call(use).finally(() => worker.end());
}
