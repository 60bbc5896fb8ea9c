// Starts YARA-X's thread, for the user's rules or for the packs.
import { readFile } from 'node:fs/promises';
import { transfer, type Remote } from 'comlink';
import type { Compiled } from '../checks/rules/engine.ts';
import { BUNDLE_FOLDER } from './paths.ts';
import { ThreadHandle } from './thread-handle.ts';
import type { RuleWorker } from '../checks/rules/runner.ts';
import type { RuleService } from '../checks/rules/service.ts';
import type { RuleMatch } from '../checks/rules/match.ts';

export const readBlob = async (path: string): Promise<Blob> => new Blob([await readFile(path)]);

export function startRulesThread<Match extends RuleMatch>(
  load: (service: Remote<RuleService>, wasm: Blob) => Promise<Compiled>,
): RuleWorker<Uint8Array, Match> {
  const thread = new ThreadHandle<RuleService>('rules-thread');
  return {
    compile: () =>
      thread.call(async (service) =>
        load(service, await readBlob(`${BUNDLE_FOLDER}/yara_x_js_bg.wasm`)),
      ),
    match: (bytes, name) =>
      thread.call((service) => {
        // Copying and transferring is much quicker than letting postMessage clone the bytes.
        const copy = bytes.slice();
        return service.match(transfer(copy, [copy.buffer]), name) as Promise<Match[]>;
      }),
    end: () => thread.end(),
  };
}
