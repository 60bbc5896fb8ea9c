import { useEffect, useState } from 'react';
import type { Analysis } from '../../../scan/analyze.ts';
import type { PickedFile } from '../../../bytes/entry.ts';
import { runAnalysis } from '../../state/current.ts';

/** A growing analysis of a file, apart from the one in the Analyze view. */
export function useAnalysis(picked: PickedFile | undefined): Analysis | null {
  const [latest, setLatest] = useState<{ of: PickedFile; analysis: Analysis }>();
  useEffect(() => {
    if (!picked) return;
    const controller = new AbortController();
    void runAnalysis(picked, controller.signal, (analysis) => setLatest({ of: picked, analysis }));
    return () => controller.abort();
  }, [picked]);
  return latest && latest.of === picked ? latest.analysis : null;
}
