// The stages that can run later or again, from the report so far and the file's bytes.
import { max } from 'd3-array';
import { checkLibrary } from '../../checks/library/findings.ts';
import { checkOwnRules, checkPacks } from '../../checks/rules/findings.ts';
import { messageOf } from '../../common/errors.ts';
import { extractFeatures } from '../../features/extract.ts';
import { familyNotRun } from '../../report/failed-report.ts';
import { FAMILY_SKIPPED, PACKS_SKIPPED } from '../../verdict/wording/stages.ts';
import { atOnce, type Stage } from '../stage.ts';

export const libraryStage: Stage = {
  appliesTo: (_, { matchLibrary }) => matchLibrary !== undefined,
  begin: atOnce(({ record }, { checks }) => checkLibrary(record.fields, checks.matchLibrary!)),
};

export const rulesStage: Stage = {
  appliesTo: (_, { matchRules }) => matchRules !== undefined,
  begin: atOnce(async ({ file }, { checks }) => {
    const { rules, ...found } = await checkOwnRules(file, checks.matchRules!);
    return { ...found, fields: { rules } };
  }),
  skipped: () => ({ rules: undefined }),
};

/** The packs only ever add evidence, so the answer stands in a build without them. */
export const packsStage: Stage = {
  appliesTo: (_, { matchPacks }) => matchPacks !== undefined,
  isStreamed: true,
  begin({ file, record }, { checks }) {
    const programEnd = max(record.fields.pe?.sections ?? [], (one) => one.offset + one.rawSize);
    const checked = checkPacks({ ...file, programEnd }, checks.matchPacks!);
    // A failure is thrown by `finish`, and must not count as unhandled before then.
    checked.catch(() => undefined);
    return {
      finish: () => checked.then(({ packs, ...found }) => ({ ...found, fields: { packs } })),
    };
  },
  skipped: (reason) => ({ packs: { skipped: PACKS_SKIPPED[reason]! } }),
};

export const opinionStage: Stage = {
  appliesTo: ({ record }, { secondOpinion }) => Boolean(record.fields.pe && secondOpinion),
  begin: atOnce(async ({ record }, { checks }) => {
    const opinion = await checks.secondOpinion!(record.fields.pe!).catch((error) => ({
      skipped: messageOf(error),
    }));
    return { fields: { opinion } };
  }),
  skipped: () => ({ opinion: undefined }),
};

export const contentsStage: Stage = {
  begin: atOnce((scanned, { visitContents }) => visitContents(scanned)),
};

export const codeStage: Stage = {
  appliesTo: ({ record }, { readCode }) => Boolean(record.fields.pe && readCode),
  begin: atOnce(async ({ file }, { checks }) => ({
    fields: { code: await checks.readCode!(file.source) },
  })),
};

/** Last, because it is slow and has no vote. */
export const familyStage: Stage = {
  appliesTo: ({ record }) => Boolean(record.fields.pe),
  begin: atOnce(async ({ file, record }, { checks }) => {
    record.images ??= await extractFeatures(file.source);
    const family = await checks
      .resemble(record.images)
      .catch((error) => familyNotRun(messageOf(error)));
    return { fields: { family } };
  }),
  skipped: (reason) => ({ family: familyNotRun(FAMILY_SKIPPED[reason]) }),
};
