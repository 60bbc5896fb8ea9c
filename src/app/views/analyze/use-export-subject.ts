// The report that an export saves. The buttons work as soon as the verdict is final.
import { useEffect, useRef } from 'react';
import { familyNotRun } from '../../../report/failed-report.ts';
import type { Analysis } from '../../../scan/analysis.ts';
import type { ShownFile } from './use-shown-file.ts';

/** The image networks usually answer within this time, unless they are still being downloaded. */
const FAMILY_WAIT_MS = 5000;
const POLL_MS = 50;
const NOT_FINISHED = 'The comparison with families had not finished when this report was saved.';

export function useExportSubject(shown: ShownFile): () => Promise<Analysis> {
  const latest = useRef(shown);
  useEffect(() => void (latest.current = shown));
  return async () => {
    const isSameFile = (): boolean =>
      latest.current.scan === shown.scan && latest.current.name === shown.name;
    for (let waited = 0; waited < FAMILY_WAIT_MS && !latest.current.complete; waited += POLL_MS) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    const { report, pictures } = isSameFile() ? latest.current : shown;
    return {
      report: { ...report!, family: report!.family ?? familyNotRun(NOT_FINISHED) },
      pictures,
    };
  };
}
