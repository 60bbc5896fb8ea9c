// The names of a file's stages, in their order. The page needs these without the stages' code.

/** They build on each other, so a file that lacks one of them starts again. */
const FIRST_STAGES = [
  'outline',
  'program-name',
  'header',
  'format',
  'name',
  'hashes',
  'statistics',
  'signature',
  'behaviours',
  'models',
] as const;

/** They need only the report so far and the file's bytes, so each can run later, or again. */
export const REPEATABLE_STAGES = [
  'library',
  'rules',
  'packs',
  'opinion',
  'contents',
  'family',
] as const;

export const STAGE_IDS = [...FIRST_STAGES, ...REPEATABLE_STAGES];
export type StageId = (typeof STAGE_IDS)[number];

/** Whether a stage can change the verdict. */
export const hasVote = (stage: StageId): boolean => stage !== 'opinion' && stage !== 'family';

export const isRepeatable = (stage: StageId): boolean =>
  REPEATABLE_STAGES.some((repeatable) => repeatable === stage);
