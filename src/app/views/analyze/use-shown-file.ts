// All that the page shows of one file, whether it is being scanned or was opened from a list.
import { useEffect, useMemo, useReducer, useState } from 'react';
import { needsSha512 } from '../../../checks/checksum/checksum.ts';
import type { Pictures } from '../../../features/picture.ts';
import type { Report } from '../../../report/report.ts';
import { withChecksum } from '../../../report/with-checksum.ts';
import { isInside, type ListedRow } from '../../state/listed-row.ts';
import type { Place } from '../../state/navigation.ts';
import { openRow, type OpenedFile } from '../../state/open-row.ts';
import type { Scan, ScanState } from '../../state/scan.ts';
import { inExtractWorker } from '../../workers/extract-client.ts';

const ONLY_FILE = { origin: 0, route: [] };

export type TabName = 'Contents' | 'Code' | 'Links' | 'Pictures' | 'Details';

export interface ShownFile {
  scan: Scan;
  state: ScanState;
  name: string;
  /** Whether this is the scan's only file, whose report is updated as the scan runs. */
  isLive: boolean;
  report?: Report;
  pictures?: Pictures;
  file?: Blob;
  problem?: string;
  complete: boolean;
  inside: ListedRow[];
  checksumText: string;
  setChecksumText(text: string): void;
  /** Absent until the user chooses one. */
  tab?: TabName;
  setTab(tab: TabName): void;
}

/** Kept with the place, so that coming back to it shows the whole report at once. */
function useOpened({ scan, memory }: Place, row: ListedRow | undefined): OpenedFile | undefined {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const isDone =
      memory.get('opened row') === row && (memory.get('opened') as OpenedFile)?.complete;
    if (!scan || !row || isDone) return;
    const controller = new AbortController();
    const show = (opened: OpenedFile): void => {
      memory.set('opened', opened).set('opened row', row);
      redraw();
    };
    void openRow(scan, row, show, controller.signal);
    return () => controller.abort();
  }, [scan, memory, row]);
  return memory.get('opened') as OpenedFile | undefined;
}

function useSha512(file: Blob | undefined, checksumText: string): string | undefined {
  const [known, setKnown] = useState<{ file: Blob; digest: string }>();
  const isNeeded = useMemo(() => needsSha512(checksumText), [checksumText]);
  const digest = known?.file === file ? known?.digest : undefined;
  useEffect(() => {
    if (!file || !isNeeded || digest) return;
    const controller = new AbortController();
    inExtractWorker((api) => api.sha512(file), controller.signal).then(
      (value) => setKnown({ file, digest: value }),
      // The file changed or was removed, so the checksum stays uncompared.
      () => undefined,
    );
    return () => controller.abort();
  }, [file, isNeeded, digest]);
  return digest;
}

/** Null where the place shows no single file. */
export function useShownFile(place: Place, state: ScanState | null): ShownFile | null {
  const { scan, memory } = place;
  const isLive = Boolean(scan?.isOneFile && !place.file);
  const target = isLive ? ONLY_FILE : place.file;
  const rows = state?.rows;
  const [row, inside] = useMemo(() => {
    const ofOrigin = rows?.filter(({ origin }) => origin === target?.origin) ?? [];
    return [
      isLive ? undefined : ofOrigin.find(({ route }) => String(route) === String(target?.route)),
      target ? ofOrigin.filter((other) => isInside(other, target)) : [],
    ];
  }, [rows, target, isLive]);
  const opened = useOpened(place, row);

  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const checksumText = String(memory.get('checksum') ?? '');
  const analysis = isLive ? state?.live : opened;
  const file = isLive ? scan?.files[0].file : opened?.file;
  const sha512 = useSha512(file, checksumText);
  const report = useMemo(
    () => (analysis ? withChecksum(analysis.report, checksumText, sha512) : undefined),
    [analysis, checksumText, sha512],
  );
  if (!scan || !state || !target) return null;
  const setterOf = (key: string) => (value: string) => {
    memory.set(key, value);
    redraw();
  };
  return {
    scan,
    state,
    name: row?.name ?? scan.files[target.origin].path,
    isLive,
    report,
    pictures: analysis?.pictures,
    file,
    problem: opened?.problem,
    complete: isLive ? !state.running : Boolean(opened?.complete),
    inside,
    checksumText,
    setChecksumText: setterOf('checksum'),
    tab: memory.get('tab') as TabName | undefined,
    setTab: setterOf('tab'),
  };
}
