// Reads the shipped models from disk.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { missingModelFile, type ModelFiles } from '../ml/store.ts';
import { MODELS_FOLDER } from './paths.ts';

/** The models that ship with Bytelens. */
export const shippedModels: ModelFiles = (path) =>
  readFile(join(MODELS_FOLDER, path)).catch(() => {
    throw missingModelFile(path);
  });
