// Sentences on YARA rules.
import { countOf } from '../../common/format.ts';
import { wording } from './wording.ts';

const MAX_NAMED_RULES = 5;

export const RULE_FINDINGS = {
  'rule-match': wording<{ rules: string[] }>({
    headline: ({ rules }) => `It matches ${countOf(rules.length, 'rule')} of yours`,
    message: ({ rules }) =>
      `It matches ${rules.slice(0, MAX_NAMED_RULES).join(', ')}${rules.length > MAX_NAMED_RULES ? ' and more' : ''}.`,
    advice: () => 'Do not open it until you have read what matched.',
  }),
};

export const RULE_GAPS = {
  'rules-skipped': wording<{ cause: string }>({
    headline: () => 'Your rules did not check it',
    message: ({ cause }) => `Your rules did not check it. ${cause}`,
  }),
};
