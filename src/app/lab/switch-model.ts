import { analyzeAgain } from '../analyze/open-files.ts';
import { restartModels } from '../engine/models.ts';
import type { SavedModel } from './database.ts';
import { markActive } from './saved-models.ts';

/** Makes a saved model the one that Analyze uses; null goes back to the default. */
export async function switchModel(kind: SavedModel['kind'], id: string | null): Promise<void> {
  await markActive(kind, id);
  restartModels();
  analyzeAgain();
}
