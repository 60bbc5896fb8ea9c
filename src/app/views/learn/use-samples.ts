import { useEffect, useState } from 'react';
import type { PickedFile } from '../../../bytes/entry.ts';
import type { Sample } from '../../../samples/samples.ts';
import { inExtractWorker } from '../../workers/extract-client.ts';

export type TrainingSample = Omit<Sample, 'bytes'> & { picked: PickedFile };

let built: TrainingSample[] = [];

/** The harmless samples, built once in a worker. Empty until then, or if the worker cannot start. */
export function useSamples(): TrainingSample[] {
  const [samples, setSamples] = useState(built);
  useEffect(() => {
    if (built.length > 0) return;
    inExtractWorker((api) => api.samples()).then(
      (made) => {
        built = made.map(({ bytes, ...sample }) => ({
          ...sample,
          picked: { path: sample.fileName, file: new Blob([bytes as BlobPart]) },
        }));
        setSamples(built);
      },
      () => undefined,
    );
  }, []);
  return samples;
}
