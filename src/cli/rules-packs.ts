// The rule packs that were built into this copy.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PACK_SECONDS } from '../checks/rules/limits.ts';
import { packChecks } from '../checks/rules/packs/checks.ts';
import { PACK_INDEX, PACKS_FOLDER, type PackMatch } from '../checks/rules/packs/pack.ts';
import { RuleRunner } from '../checks/rules/runner.ts';
import { InputError, messageOf } from '../common/errors.ts';
import type { Checks } from '../scan/checks.ts';
import { SITE_FOLDER } from './paths.ts';
import { readBlob, startRulesThread } from './start-rules-thread.ts';

export interface LoadedPacks {
  checks: Pick<Checks, 'matchPacks' | 'findAbusedCertificate'>;
  end(): void;
}

async function load(folder: string): Promise<LoadedPacks> {
  const read = (name: string): Promise<Blob> => readBlob(join(folder, name));
  const { runner, match, findAbusedCertificate } = await packChecks(
    JSON.parse(await (await read(PACK_INDEX)).text()),
    read,
    async (files) =>
      new RuleRunner(
        () => startRulesThread<PackMatch>((service, wasm) => service.loadPacks(wasm, files)),
        PACK_SECONDS,
      ),
  );
  // The thread starts while the first file is being read. If that fails, the file's match says why.
  runner?.compile().catch(() => undefined);
  return {
    checks: { ...(runner && { matchPacks: match }), findAbusedCertificate },
    end: () => runner?.end(),
  };
}

/** Undefined if this copy has none. */
export async function loadPacks(): Promise<LoadedPacks | undefined> {
  const folder = join(SITE_FOLDER, PACKS_FOLDER);
  if (!existsSync(join(folder, PACK_INDEX))) return undefined;
  return load(folder).catch((error) => {
    throw new InputError(
      `The rule packs could not be read (${messageOf(error)}). Install Bytelens again, or add --no-packs.`,
    );
  });
}
