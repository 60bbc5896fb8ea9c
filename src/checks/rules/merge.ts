// Adds rules files to those that are loaded, and loses none.
import type { RuleFile } from './files.ts';

/** A different file of the same name gets a number. `names` are those that the added files now have. */
export function mergeRuleFiles(
  loaded: RuleFile[],
  added: RuleFile[],
): { files: RuleFile[]; names: string[] } {
  const texts = new Map(loaded.map(({ name, text }) => [name, text]));
  const names = added.map(({ name: given, text }) => {
    let name = given;
    for (let copy = 2; texts.get(name) && texts.get(name) !== text; copy++) {
      name = `${given || 'Typed rules'} (${copy})`;
    }
    texts.set(name, text);
    return name;
  });
  return { files: Array.from(texts, ([name, text]) => ({ name, text })), names };
}
