import { expose, releaseProxy, type Remote } from 'comlink';
import { analyze, type Analysis, type Models } from '../src/scan/analyze.ts';
import { readMember, walkEntry, type Found } from '../src/scan/walk.ts';
import { blobSource } from '../src/bytes/byte-source.ts';
import { blobEntry, type PickedFile } from '../src/bytes/entry.ts';
import type { RuleMatch } from '../src/report/report.ts';
import { fingerprintOf, type Fingerprint } from '../src/features/resemblance.ts';
import { buildSamples, type Sample } from '../src/samples/samples.ts';
import { findStrings, type StringQuery, type StringResults } from '../src/features/strings.ts';

/** A batch keeps no pictures, only a fingerprint of them. */
export type Listed = Omit<Found, 'pictures'> & { fingerprint: Fingerprint | null };

/** The page's side of an analysis. */
export interface Host extends Required<Omit<Models, 'matchRules'>> {
  /** A blob passes through the page to the rules worker without being copied. */
  matchRules(content: Blob): Promise<RuleMatch[]>;
  /** Which of the user's own additions are in use. */
  additions(): Promise<{ rules: boolean; opinion: boolean }>;
}

export interface AnalysisHost extends Host {
  onUpdate(analysis: Analysis): void;
  onProgress(bytesDone: number): void;
}

export interface BatchHost extends Host {
  onFile(listed: Listed): Promise<void>;
}

async function withModels(host: Host, use: (models: Models) => Promise<void>): Promise<void> {
  const { rules, opinion } = await host.additions();
  await use({
    judge: host.judge,
    resemble: host.resemble,
    secondOpinion: opinion ? host.secondOpinion : undefined,
    matchRules: rules ? (bytes) => host.matchRules(new Blob([bytes as BlobPart])) : undefined,
  });
  (host as unknown as Remote<Host>)[releaseProxy]();
}

const extractWorker = {
  analyze: ({ path, file }: PickedFile, host: AnalysisHost): Promise<void> =>
    withModels(host, async (models) => {
      const steps = analyze(path, blobSource(file), models, (done) => host.onProgress(done));
      for await (const step of steps) await host.onUpdate(step);
    }),

  list: (picked: PickedFile, password: string, host: BatchHost): Promise<void> =>
    withModels(host, (models) =>
      walkEntry(blobEntry(picked), {
        models,
        password,
        onFile: ({ pictures, ...found }) =>
          host.onFile({ ...found, fingerprint: fingerprintOf({ ...found, pictures }) }),
      }),
    ),

  unpack: async (archive: Blob, route: number[], password: string): Promise<Blob> =>
    new Blob([(await readMember(blobSource(archive), route, password)) as BlobPart]),

  findStrings: (file: Blob, query: StringQuery): Promise<StringResults> =>
    findStrings(blobSource(file), query),

  samples: (): Sample[] => buildSamples(),
};

export type ExtractWorker = typeof extractWorker;
expose(extractWorker);
