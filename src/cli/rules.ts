// Runs the user's YARA rules, in a thread that can be ended.
import { stat } from 'node:fs/promises';
import { describeRuleError } from '../checks/rules/errors.ts';
import { readRuleFile, readRuleFolder, type RuleFile } from '../checks/rules/files.ts';
import type { RuleMatch } from '../checks/rules/match.ts';
import { RuleRunner } from '../checks/rules/runner.ts';
import { InputError, naming } from '../common/errors.ts';
import { countOf } from '../common/format.ts';
import { printable } from '../common/printable.ts';
import { unreadable } from './disk.ts';
import { diskEntry, entriesAt } from './entries.ts';
import { startRulesThread } from './start-rules-thread.ts';

const MAX_PRINTED_ERRORS = 20;

async function readRules(path: string): Promise<RuleFile[]> {
  const isFolder = (await stat(path).catch(unreadable)).isDirectory();
  return isFolder ? readRuleFolder(await entriesAt(path)) : readRuleFile(diskEntry(path));
}

export interface OwnRules {
  match(bytes: Uint8Array, name: string): Promise<RuleMatch[]>;
  end(): void;
  /** Some files did not compile, and the others are in use. */
  partial: boolean;
}

/** Compiles a file, folder or zip of rules, and prints their errors. */
export async function loadRules(path: string): Promise<OwnRules> {
  const files = await readRules(path).catch(naming(path));
  const runner = new RuleRunner(() =>
    startRulesThread((service, wasm) => service.compile(wasm, files)),
  );
  const { ruleCount, errors } = await runner.compile();
  for (const error of errors.slice(0, MAX_PRINTED_ERRORS)) {
    console.error(`bytelens: ${printable(describeRuleError(error))}`);
  }
  if (errors.length > MAX_PRINTED_ERRORS) {
    console.error(`bytelens: ${countOf(errors.length - MAX_PRINTED_ERRORS, 'more error')}`);
  }
  if (ruleCount === 0) {
    runner.end();
    throw new InputError(
      `${path} ${errors.length > 0 ? 'does not compile' : 'contains no rules'}.`,
    );
  }
  const failed = new Set(errors.map(({ file }) => file)).size;
  if (failed > 0) {
    console.error(
      `bytelens: Continuing without ${failed} of ${countOf(files.length, 'rules file')}.`,
    );
  }
  return {
    match: (bytes, name) => runner.match(bytes, name),
    end: () => runner.end(),
    partial: failed > 0,
  };
}
