// Scans a sample for a tour, separately from the scan in the Analyze view.
import { useEffect, useState } from 'react';
import type { PickedFile } from '../../../bytes/entry.ts';
import type { FileRow } from '../../../report/row.ts';
import type { Analysis } from '../../../scan/analysis.ts';
import { scanFile, type Listener } from '../../state/scan-file.ts';

/** `rows` lists the inner files, each after its own contents. */
export type Scanned = Analysis & { rows: FileRow[] };

/** The presenter's own rules and library would change the lessons, and show their labels to the room. */
const SETTINGS = {
  live: true,
  skips: { packs: 'deferred' },
  innerSkips: { packs: 'deferred', family: 'deferred' },
  rules: false,
  library: false,
} as const;

export function useScan(picked: PickedFile | undefined): Scanned | null {
  const [latest, setLatest] = useState<{ of: PickedFile; scanned: Scanned }>();
  useEffect(() => {
    if (!picked) return;
    const controller = new AbortController();
    const rows: FileRow[] = [];
    const listener: Listener = {
      onRow: (row) => void (row.route.length > 0 && rows.push(row)),
      onUpdate: (analysis) => setLatest({ of: picked, scanned: { ...analysis, rows: [...rows] } }),
      onProgress: () => undefined,
    };
    void scanFile(picked, SETTINGS, listener, controller.signal);
    return () => controller.abort();
  }, [picked]);
  return latest && latest.of === picked ? latest.scanned : null;
}
