import type { Import } from '../imports.ts';
import { CAPABILITY_RULES, type CapabilityRule } from './capability-rules.ts';

const TEXT_FORM = /[AW]$/;
const WANTED = new Set(CAPABILITY_RULES.flatMap(({ needs }) => needs.join(' ').split(' ')));
/** Each form of a function may come from a few libraries; more is a hostile file's padding. */
const MAX_IMPORTS_A_NAME = 4;

export interface Match {
  rule: CapabilityRule;
  functions: string[];
}

export function matchCapabilities(imports: Import[]): Match[] {
  const byName = new Map<string, Set<string>>();
  for (const { dll, functions } of imports) {
    for (const imported of functions) {
      const name = imported.replace(TEXT_FORM, '');
      if (!WANTED.has(name)) continue;
      const found = byName.get(name) ?? new Set();
      if (found.size < MAX_IMPORTS_A_NAME) found.add(`${dll.toLowerCase()}!${imported}`);
      byName.set(name, found);
    }
  }
  return CAPABILITY_RULES.flatMap((rule) => {
    const groups = rule.needs.map((names) =>
      names
        .split(' ')
        .flatMap((name) => [...(byName.get(name) ?? [])])
        .filter((imported) => rule.library?.test(imported) ?? true),
    );
    return groups.every(({ length }) => length > 0) ? { rule, functions: groups.flat() } : [];
  });
}
