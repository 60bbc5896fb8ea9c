// The user's own YARA rules: those being edited, and those in use.
import type { PickedFile } from '../../bytes/entry.ts';
import type { RuleError } from '../../checks/rules/errors.ts';
import type { RuleFile } from '../../checks/rules/files.ts';
import { checkRulesSize } from '../../checks/rules/limits.ts';
import { mergeRuleFiles } from '../../checks/rules/merge.ts';
import type { RuleMatch } from '../../checks/rules/match.ts';
import type { RuleRunner } from '../../checks/rules/runner.ts';
import { messageOf } from '../../common/errors.ts';
import { changeKeptRules, readKeptRules } from '../browser/kept-rules.ts';
import { inRulesWorker, ruleRunner } from '../workers/rules-client.ts';
import { Store } from './store.ts';

/** The typed rules are the file without a name. */
const NOTHING_TYPED: RuleFile = { name: '', text: '' };

interface RulesState {
  /** The typed rules, then the loaded files. They may differ from what is in use. */
  files: RuleFile[];
  /** The name of the file in the editor. */
  editing: string;
  errors: RuleError[];
  /** An error or a note that is not about a particular line. */
  problem: string;
  compiling: boolean;
  runner: RuleRunner<Blob> | null;
  inUse: { files: RuleFile[]; ruleCount: number; failedFiles: number } | null;
  /** The rules in use are kept on this device. */
  keep: boolean;
}

export const rules = new Store<RulesState>({
  files: [NOTHING_TYPED],
  editing: '',
  errors: [],
  problem: '',
  compiling: false,
  runner: null,
  inUse: null,
  keep: false,
});

const showProblem = (error: unknown): void => rules.update({ problem: messageOf(error) });
const checkSize = (files: RuleFile[]): void =>
  checkRulesSize(files.map(({ text }) => new Blob([text])));

/** What this tab last read or kept. Any other kept rules are another tab's, and must stay. */
let keptHere: RuleFile[] = [];

async function saveKeptRules(): Promise<void> {
  const { keep, inUse } = rules.state;
  const own = keep && inUse ? inUse.files : [NOTHING_TYPED];
  await changeKeptRules((kept) => {
    const known = new Set([...keptHere, ...own].map(({ text }) => text));
    keptHere = own;
    return mergeRuleFiles(
      own,
      kept.filter(({ text }) => text !== '' && !known.has(text)),
    ).files;
  }).catch((error) => {
    if (!keep) return;
    showProblem(`The rules could not be saved on this device. ${messageOf(error)}`);
    rules.update({ keep: false });
  });
}

export function keepRules(keep: boolean): Promise<void> {
  rules.update({ keep });
  return saveKeptRules();
}

export function dropRules(): void {
  rules.state.runner?.end();
  rules.update({ runner: null, inUse: null });
  void saveKeptRules();
}

async function compile(files: RuleFile[]): Promise<boolean> {
  const written = files.filter(({ text }) => text.trim() !== '');
  checkSize(written);
  const runner = await ruleRunner('rules', (api, wasm) => api.compile(wasm, written));
  const { ruleCount, errors } = await runner.compile();
  rules.update({ errors });
  if (ruleCount === 0) {
    runner.end();
    if (errors.length === 0) showProblem('There is no rule in that text.');
    return false;
  }
  const failedFiles = new Set(errors.map(({ file }) => file)).size;
  rules.state.runner?.end();
  rules.update({ runner, inUse: { files, ruleCount, failedFiles } });
  return true;
}

/** Activates the files that compile, and returns whether any did. Otherwise nothing changes. */
export async function applyRules(): Promise<boolean> {
  rules.update({ compiling: true, errors: [], problem: '' });
  const applied = await compile(rules.state.files).catch(showProblem);
  if (applied && rules.state.keep) await saveKeptRules();
  rules.update({ compiling: false });
  return applied === true;
}

async function restoreRules(): Promise<void> {
  // Where storage is blocked, nothing was kept.
  const files = await readKeptRules().catch(() => undefined);
  if (!files) return;
  keptHere = files;
  const editing = files.find(({ text }) => text !== '')?.name;
  rules.update({ files, editing, keep: true });
  await applyRules();
}

/** Analyses wait for this, so that none goes without the kept rules. */
export const rulesRestored = restoreRules();

export async function matchRules(content: Blob, name: string): Promise<RuleMatch[]> {
  return rules.state.runner?.match(content, name) ?? [];
}

export function editRules(text: string): void {
  const { files, editing } = rules.state;
  rules.update({ files: files.map((file) => (file.name === editing ? { ...file, text } : file)) });
}

/** Removes loaded files, but not the typed rules. */
export function removeRuleFiles(names: string[]): void {
  const { files, errors } = rules.state;
  const removed = new Set(names);
  rules.update({
    files: files.filter(({ name }) => !removed.has(name)),
    errors: errors.filter(({ file }) => !removed.has(file)),
    editing: '',
  });
}

/** Tells dropped rules from files that were dropped to be analysed. */
export function areRules(picked: PickedFile[]): Promise<boolean> {
  // An unreadable file goes to the analysis, which reports the error.
  return inRulesWorker((api) => api.holdRules(picked)).catch(() => false);
}

/** Adds files, folders and zips. Nothing that is already loaded is replaced. */
export async function loadRulesFile(picked: PickedFile[]): Promise<void> {
  try {
    const { files: loaded, leftOut } = await inRulesWorker((api) => api.read(picked));
    const { files, names } = mergeRuleFiles(rules.state.files, loaded);
    checkSize(files);
    const renamed = names.findIndex((name, i) => name !== loaded[i].name);
    const remarks = [
      leftOut.length === 1 && `“${leftOut[0]}” contains no rules, so it was skipped.`,
      leftOut.length > 1 &&
        `${leftOut.length} of those files contain no rules, so they were skipped.`,
      renamed >= 0 &&
        `A different “${loaded[renamed].name}” is already loaded, so the new one is listed as “${names[renamed]}”. Remove the one that you do not need.`,
    ];
    rules.update({
      files,
      editing: names[0],
      errors: [],
      problem: remarks.filter(Boolean).join(' '),
    });
  } catch (error) {
    showProblem(error);
  }
}
