// The names of a file's stages, in their order. The page needs these without the stages' code.

export const STAGE_IDS = [
  'outline',
  'program-name',
  'header',
  'format',
  'name',
  // The packs run in another thread, beside the stages that follow.
  'packs',
  'hashes',
  'statistics',
  'signature',
  'behaviours',
  'models',
  'content-model',
  'library',
  'rules',
  'opinion',
  'contents',
  'code',
  'family',
] as const;

export type StageId = (typeof STAGE_IDS)[number];

/**
 * These need only the report so far and the file's bytes, so each can run later, or again. The
 * others build on each other, so a file that lacks one of those starts again.
 */
const REPEATABLE_STAGES: StageId[] = [
  'packs',
  'library',
  'rules',
  'opinion',
  'contents',
  'code',
  'family',
];

/** Whether a stage can change the verdict. */
export const hasVote = (stage: StageId): boolean => !['opinion', 'code', 'family'].includes(stage);

export const isRepeatable = (stage: StageId): boolean => REPEATABLE_STAGES.includes(stage);
