// The harmless samples, each set built once in a worker.
import { useEffect, useState } from 'react';
import type { PickedFile } from '../../../bytes/entry.ts';
import { messageOf } from '../../../common/errors.ts';
import { EXERCISE_NAME } from '../../../samples/exercise-key.ts';
import { FILE_NAMES, type InvoiceFile } from '../../../samples/invoice-story.ts';
import type { Sample } from '../../../samples/samples.ts';
import { inExtractWorker } from '../../workers/extract-client.ts';

export type TrainingSample = Omit<Sample, 'bytes'> & { picked: PickedFile };

/** Empty until the worker answers. */
interface Built<T> {
  files?: T;
  problem?: string;
}

const asPicked = (path: string, bytes: Uint8Array): PickedFile => ({
  path,
  file: new Blob([bytes as BlobPart]),
});

/** A hook for what `build` makes. After a failure, the next view that asks tries again. */
function builtOnce<T>(build: () => Promise<T>): () => Built<T> {
  let files: T | undefined;
  return function useBuilt() {
    const [built, setBuilt] = useState<Built<T>>({ files });
    useEffect(() => {
      if (built.files || built.problem) return;
      build().then(
        (made) => setBuilt({ files: (files ??= made) }),
        (error) => setBuilt({ problem: messageOf(error) }),
      );
    }, [built]);
    return built;
  };
}

export const useSamples = builtOnce(async (): Promise<TrainingSample[]> => {
  const made = await inExtractWorker((api) => api.samples());
  return made.map(({ bytes, ...sample }) => ({
    ...sample,
    picked: asPicked(sample.fileName, bytes),
  }));
});

export const useExercise = builtOnce(async () =>
  asPicked(EXERCISE_NAME, await inExtractWorker((api) => api.exercise())),
);

export const useInvoiceFiles = builtOnce(async () => {
  const made = Object.entries(await inExtractWorker((api) => api.invoiceFiles()));
  const picked = made.map(([id, bytes]) => [id, asPicked(FILE_NAMES[id as InvoiceFile], bytes)]);
  return Object.fromEntries(picked) as Record<InvoiceFile, PickedFile>;
});
