// Sentences on the answer of the user's own detector.
import type { Opinion } from '../../checks/models/answers.ts';
import type { Skipped } from '../../common/errors.ts';
import { formatPercent } from '../../common/format.ts';

export function describeOpinion(opinion: Opinion | Skipped): string {
  if ('skipped' in opinion) return opinion.skipped;
  const { model, method, malware, score, accuracy } = opinion;
  return `Your model “${model}” (${method}) says ${malware ? 'malware' : 'ordinary'} (score ${score.toFixed(2)}). The model was right on ${formatPercent(accuracy)} of its own test data, and may do worse on other files. This opinion does not change the verdict.`;
}
