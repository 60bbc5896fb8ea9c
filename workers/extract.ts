import { expose, releaseProxy, type Remote } from 'comlink';
import { analyze, type Analysis, type Models } from '../src/core/analyze.ts';
import { blobSource } from '../src/core/byte-source.ts';

/** The page's side of an analysis. */
export interface AnalysisHost extends Models {
  onUpdate(analysis: Analysis): void;
  onProgress(bytesDone: number): void;
}

const extractWorker = {
  async analyze(file: File, host: AnalysisHost): Promise<void> {
    const steps = analyze(file.name, blobSource(file), host, (done) => host.onProgress(done));
    for await (const step of steps) await host.onUpdate(step);
    (host as unknown as Remote<AnalysisHost>)[releaseProxy]();
  },
};

export type ExtractWorker = typeof extractWorker;
expose(extractWorker);
