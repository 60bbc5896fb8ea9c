// Puts one of the user's models to use, or goes back to the shipped one.
import { analyzeAgain } from './open-files.ts';
import { restartModels } from './models.ts';
import type { SavedModel } from '../browser/database.ts';
import { markActive, onSwitchElsewhere } from './saved-models.ts';

export function applySwitch(): void {
  restartModels();
  analyzeAgain(['opinion', 'family'], ({ isProgram }) => isProgram);
}

onSwitchElsewhere(applySwitch);

/** Makes a saved model the one that Analyze uses; null goes back to the default. */
export async function switchModel(kind: SavedModel['kind'], id: string | null): Promise<void> {
  await markActive(kind, id);
  applySwitch();
}
