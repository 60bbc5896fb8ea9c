// Runs YARA-X for the page.
import { expose } from 'comlink';
import { blobEntry, type PickedFile } from '../src/bytes/entry.ts';
import { holdRules, readChosenRules } from '../src/checks/rules/files.ts';
import { ruleService } from '../src/checks/rules/service.ts';

const rulesWorker = {
  ...ruleService,
  holdRules: (files: PickedFile[]): Promise<boolean> => holdRules(files.map(blobEntry)),
  read: (files: PickedFile[]): ReturnType<typeof readChosenRules> =>
    readChosenRules(files.map(blobEntry)),
};

export type RulesWorker = typeof rulesWorker;
expose(rulesWorker);
