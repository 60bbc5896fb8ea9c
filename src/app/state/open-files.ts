// Starts a scan of what the user hands over, and repeats scans when the checks change.
import type { PickedFile } from '../../bytes/entry.ts';
import { PASTED_NAME } from '../../formats/names.ts';
import { MAX_PICKED_FILES, TOO_MANY_FILES } from '../browser/pick-files.ts';
import type { Change } from './file-results.ts';
import { newChoice } from './latest-choice.ts';
import { go, knownScans, navigation } from './navigation.ts';
import { Scan } from './scan.ts';

/** Scans made with outdated rules or models. Each is repeated when it is next shown. */
const outdated = new WeakMap<Scan, Change[]>();

export function openFiles(files: PickedFile[]): void {
  newChoice();
  if (files.length === 0) return go({ notice: 'There are no files in that folder.' });
  if (files.length > MAX_PICKED_FILES) return go({ notice: TOO_MANY_FILES });
  for (const earlier of knownScans()) earlier.stop();
  const scan = new Scan(files);
  void scan.run();
  go({ scan });
}

export function openText(text: string): void {
  openFiles([{ path: PASTED_NAME, file: new Blob([text]) }]);
}

/** Opens what the user decoded from the file on show, as a file inside it. */
export function openChild(parent: string, name: string, file: Blob): void {
  const scan = new Scan([{ path: `${parent}/${name}`, parent, file }]);
  void scan.run();
  go({ scan });
}

function refreshShown(): void {
  const { scan } = navigation.state.place;
  if (!scan || !outdated.has(scan)) return;
  scan.redo(outdated.get(scan)!);
  outdated.delete(scan);
}
navigation.subscribe(refreshShown);

/** After the rules or a model change, so that nothing on screen was made with the old ones. */
export function analyzeAgain(
  stages: Change['stages'],
  affects: Change['affects'] = () => true,
): void {
  for (const scan of knownScans()) {
    outdated.set(scan, [...(outdated.get(scan) ?? []), { stages, affects }]);
  }
  refreshShown();
}
