// Every rule, in clear. The product must not import this: antivirus programs quarantine such text.
// After a change, `npm run behaviours` measures the rules and packs them.
import { CONTROL_RULES } from './control.ts';
import { EVASION_RULES } from './evasion.ts';
import { IMPACT_RULES } from './impact.ts';
import { THEFT_RULES } from './theft.ts';
import { UNIX_RULES } from './unix.ts';

export const RULES = [
  ...IMPACT_RULES,
  ...THEFT_RULES,
  ...CONTROL_RULES,
  ...EVASION_RULES,
  ...UNIX_RULES,
];
