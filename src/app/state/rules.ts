import yaraUrl from '../../../node_modules/@virustotal/yara-x/pkg/yara_x_js_bg.wasm?url';
import type { RulesWorker } from '../../../workers/rules.ts';
import rulesUrl from '../../../workers/rules.ts?worker&url';
import type { PickedFile } from '../../bytes/entry.ts';
import { messageOf } from '../../common/errors.ts';
import { formatSize } from '../../common/format.ts';
import { MAX_RULES_BYTES } from '../../checks/rules/limits.ts';
import { describeRuleError, RuleRunner } from '../../checks/rules/runner.ts';
import { WorkerHandle } from '../workers/worker-handle.ts';
import { fetchBlob } from '../browser/downloads.ts';
import { Store } from './store.ts';

interface RulesState {
  /** What is in the editor, which may differ from what is in use. */
  draft: string;
  problems: string[];
  compiling: boolean;
  runner: RuleRunner<Blob> | null;
}

export const rules = new Store<RulesState>({
  draft: '',
  problems: [],
  compiling: false,
  runner: null,
});

export function dropRules(): void {
  rules.state.runner?.end();
  rules.update({ runner: null });
}

async function runnerFor(source: string): Promise<RuleRunner<Blob>> {
  const [script, wasm] = await Promise.all([fetchBlob(rulesUrl), fetchBlob(yaraUrl)]);
  return new RuleRunner(source, () => {
    const worker = new WorkerHandle<RulesWorker>(script, 'rules');
    return {
      compile: (text) => worker.call((api) => api.compile(wasm, text)),
      match: (content) => worker.call((api) => api.match(content)),
      end: () => worker.end(),
    };
  });
}

/** Puts the draft to use if it compiles, and says whether it did. Otherwise nothing changes. */
export async function applyRules(): Promise<boolean> {
  rules.update({ compiling: true, problems: [] });
  try {
    const runner = await runnerFor(rules.state.draft);
    const problems = (await runner.compile()).map(describeRuleError);
    if (problems.length > 0) runner.end();
    else dropRules();
    rules.update(problems.length > 0 ? { problems } : { runner });
  } catch (error) {
    rules.update({ problems: [messageOf(error)] });
  }
  rules.update({ compiling: false });
  return rules.state.problems.length === 0;
}

/** Adds to the draft, so that nothing typed is lost. */
export async function loadRulesFile(files: PickedFile[]): Promise<void> {
  try {
    if (files.reduce((sum, { file }) => sum + file.size, 0) > MAX_RULES_BYTES) {
      throw new Error(`That is over ${formatSize(MAX_RULES_BYTES)}, the limit for rules.`);
    }
    const texts = await Promise.all(files.map(({ file }) => file.text()));
    rules.update({ draft: [rules.state.draft, ...texts].filter(Boolean).join('\n'), problems: [] });
  } catch (error) {
    rules.update({ problems: [messageOf(error)] });
  }
}
