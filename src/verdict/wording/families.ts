// Sentences on the malware family that a program resembles.
import type { FamilyOutcome } from '../../checks/models/answers.ts';

const NO_FAMILY = 'This file resembles no family that the model knows';

/** `family` is the closest class with its noun, such as "Allaple family". */
export const FAMILY_REASONS: Record<FamilyOutcome | 'not-pe', (family: string) => string> = {
  named: (family) =>
    `This file resembles known samples of the ${family}. This is not proof: unrelated files can look alike if they use the same packer or installer.`,
  unfamiliar: () => `${NO_FAMILY}. The file is very different from all the samples.`,
  ordinary: () =>
    `${NO_FAMILY}, and is closer to ordinary software. Malware of other families often gets this result too.`,
  'catch-all': () =>
    `${NO_FAMILY}. The closest group is malware that antivirus programs could not classify.`,
  unsure: () => `${NO_FAMILY} closely enough to give a name.`,
  'not-pe': () => 'The model can name a family only for a program with a readable PE header.',
};

export const FAMILY_FAILED = {
  unreadable: 'The file could not be read.',
  unfinished: 'The check did not finish.',
};
