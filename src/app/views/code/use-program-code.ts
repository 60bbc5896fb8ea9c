// Reads the code of the program on show, once its verdict stands. Leaving the report ends the work.
import { proxy } from 'comlink';
import { useEffect, useState } from 'react';
import type { CodeWorker } from '../../../../workers/code.ts';
import type { CodeResult } from '../../../code/result.ts';
import { messageOf } from '../../../common/errors.ts';
import type { Report } from '../../../report/report.ts';
import { startCodeWorker } from '../../workers/code-client.ts';
import type { WorkerHandle } from '../../workers/worker-handle.ts';

const MAX_SECONDS = 180;
/** Someone who only steps through a list's reports starts no worker. */
const DELAY_MS = 250;

export interface ProgramCode {
  /** The share of its functions that has been read. */
  progress: number;
  result?: CodeResult;
  problem?: string;
  worker?: WorkerHandle<CodeWorker>;
}

const NOT_BEGUN: ProgramCode = { progress: 0 };

/** Undefined for a file that has no code of its own to read. */
export function useProgramCode({ pe, verdict }: Report, file?: Blob): ProgramCode | undefined {
  const [known, setKnown] = useState<ProgramCode & { file: Blob }>();
  const isProgram = Boolean(pe);
  const isDue = isProgram && !verdict.provisional;
  useEffect(() => {
    if (!file || !isDue) return;
    let [worker, isLeft]: [ProgramCode['worker'], boolean] = [undefined, false];
    const show = (code: Partial<ProgramCode>): void => {
      if (!isLeft)
        setKnown((before) => ({ ...(before?.file === file ? before : NOT_BEGUN), ...code, file }));
    };
    async function read(): Promise<void> {
      const [started, files] = await startCodeWorker();
      if (isLeft) return started.end();
      worker = started;
      const onProgress = proxy((progress: number) => show({ progress }));
      show({
        worker,
        result: await worker.call((api) => api.read(file!, files, onProgress), MAX_SECONDS),
      });
    }
    const timer = setTimeout(
      () => read().catch((error) => show({ problem: messageOf(error) })),
      DELAY_MS,
    );
    return () => {
      isLeft = true;
      clearTimeout(timer);
      worker?.end();
      setKnown(undefined);
    };
  }, [file, isDue]);
  return isProgram ? (known?.file === file && known) || NOT_BEGUN : undefined;
}
