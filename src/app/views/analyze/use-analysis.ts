import { useEffect, useState } from 'react';
import type { PickedFile } from '../../../bytes/entry.ts';
import type { Analysis } from '../../../scan/dossier.ts';
import { scanFile } from '../../state/scan-file.ts';

const ignore = (): void => undefined;

/** A growing analysis of a file, apart from the one in the Analyze view. */
export function useAnalysis(picked: PickedFile | undefined): Analysis | null {
  const [latest, setLatest] = useState<{ of: PickedFile; analysis: Analysis }>();
  useEffect(() => {
    if (!picked) return;
    const controller = new AbortController();
    const onUpdate = (analysis: Analysis): void => setLatest({ of: picked, analysis });
    const listener = { onUpdate, onRow: ignore, onProgress: ignore };
    void scanFile(
      picked,
      { live: true, withPacks: false, allFamilies: false },
      listener,
      controller.signal,
    );
    return () => controller.abort();
  }, [picked]);
  return latest && latest.of === picked ? latest.analysis : null;
}
