// The stages that tell what a file is. A program gets a first answer from a few small reads.
import { checkName } from '../../checks/name.ts';
import { messageOf } from '../../common/errors.ts';
import type { Reading } from '../../formats/format.ts';
import { withLinksJudged } from '../../formats/links/judge.ts';
import { headerVector } from '../../formats/pe/header-vector.ts';
import { weighModels, type ModelEvidence } from '../../verdict/scores.ts';
import { describeDamage } from '../../verdict/wording/damage.ts';
import { wordEvidence } from '../../verdict/wording/evidence.ts';
import { describeDisguise } from '../../verdict/wording/general.ts';
import { stubName } from '../../verdict/wording/stubs.ts';
import { gapFor } from '../faults.ts';
import type { StageResult } from '../record.ts';
import { atOnce, type ScannedFile, type Stage } from '../stage.ts';

export const isProgram = ({ file }: ScannedFile): boolean => file.outline !== undefined;

export function modelsResult(evidence: ModelEvidence): StageResult {
  const { detection, ...weighed } = weighModels(evidence);
  const [score, wholeFileScore] = [evidence.header, evidence.wholeFile].map((answer) =>
    typeof answer === 'object' ? answer.score : null,
  );
  return { ...weighed, fields: { verdict: { score, wholeFileScore, detection } } };
}

export const outlineStage: Stage = {
  appliesTo: ({ format }) => format.outline !== undefined,
  begin: atOnce(async ({ file, format }) => {
    file.outline = await format.outline!(file);
    const { gaps, identity } = file.outline;
    return { gaps, fields: { file: identity && { ...identity, stub: stubName(identity.stub) } } };
  }),
};

const beginNameCheck = atOnce(({ record: { fields }, reading }) => {
  const { disguise, ...found } = checkName(fields.file.name, fields.file, reading?.opens);
  return { ...found, fields: { disguise: disguise && describeDisguise(disguise) } };
});

/** Reading another file can change what its name means, but a program is known at once. */
export const programNameStage: Stage = { appliesTo: isProgram, begin: beginNameCheck };
export const nameStage: Stage = { appliesTo: (file) => !isProgram(file), begin: beginNameCheck };

export const headerStage: Stage = {
  appliesTo: isProgram,
  begin: atOnce(async (scanned, { checks }) => {
    const outline = scanned.file.outline!;
    scanned.header = await checks.judge(headerVector(outline.layout)).catch(messageOf);
    return modelsResult({ ...outline, header: scanned.header });
  }),
};

export const formatStage: Stage = {
  begin: atOnce(async (scanned, { formats }) => {
    scanned.reading = await scanned.format
      .read(scanned.file, formats)
      .then((reading) => withLinksJudged(reading, formats.mail))
      .catch((error): Reading => ({ gaps: [gapFor(error)] }));
    const { findings, gaps, identity, facts, indicators = [], pe: parsed } = scanned.reading;
    const pe = parsed ? { ...parsed, notes: parsed.damage.map(describeDamage) } : null;
    const evidence = scanned.reading.evidence ? wordEvidence(scanned.reading.evidence) : null;
    return { findings, gaps, fields: { file: identity, facts, indicators, pe, evidence } };
  }),
};
