import { readFile } from 'node:fs/promises';
import { MessageChannel, Worker } from 'node:worker_threads';
import { wrap, type Endpoint } from 'comlink';
import { InputError, naming } from '../common/errors.ts';
import type { RuleEngine } from '../checks/rules/engine.ts';
import { MAX_RULES_BYTES } from '../checks/rules/limits.ts';
import { describeRuleError, RuleRunner } from '../checks/rules/runner.ts';
import { withFileSource } from './disk.ts';
import { BUNDLE_FOLDER } from './paths.ts';

/** Compiles a file of YARA rules in a thread. The caller ends the runner. */
export async function loadRules(path: string): Promise<RuleRunner<Uint8Array>> {
  const bytes = await withFileSource(path, (source) => source.read(0, MAX_RULES_BYTES + 1)).catch(
    naming(path),
  );
  const wasm = await readFile(`${BUNDLE_FOLDER}/yara_x_js_bg.wasm`);
  const runner = new RuleRunner<Uint8Array>(new TextDecoder().decode(bytes), () => {
    const { port1, port2 } = new MessageChannel();
    const thread = new Worker(`${BUNDLE_FOLDER}/rules-thread.js`, {
      workerData: port2,
      transferList: [port2],
    });
    const engine = wrap<RuleEngine>(port1 as unknown as Endpoint);
    return {
      compile: (source) => engine.compile(wasm, source),
      match: (content) => engine.match(content),
      end: () => void thread.terminate(),
    };
  });
  const errors = await runner.compile();
  if (errors.length === 0) return runner;
  runner.end();
  throw new InputError(`${path} does not compile. ${errors.map(describeRuleError).join('. ')}`);
}
