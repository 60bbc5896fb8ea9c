// Reads files for the page: the scan, and the pictures, strings and bytes of one that is open.
import { expose, releaseProxy, type Remote } from 'comlink';
import { blobSource, chunksOf, type ByteSource } from '../src/bytes/byte-source.ts';
import type { Entry, PickedFile } from '../src/bytes/entry.ts';
import { KeptSource } from '../src/bytes/kept-source.ts';
import { sha512Of } from '../src/checks/checksum/sha512.ts';
import { readImport } from '../src/checks/library/import.ts';
import type { Addition, Mark } from '../src/checks/library/library.ts';
import type { FamilyInput } from '../src/checks/models/answers.ts';
import type { RuleMatch } from '../src/checks/rules/match.ts';
import type { PackResult } from '../src/checks/rules/packs/pack.ts';
import { extractFeatures } from '../src/features/extract.ts';
import { fuzzyHashesOf, type FuzzyHashes } from '../src/features/hashes.ts';
import { findStrings, type StringQuery, type StringResults } from '../src/features/strings.ts';
import type { Unpacker, UnpackerFiles } from '../src/formats/archive/seven-zip/unpacker.ts';
import { locateQrEngine } from '../src/formats/pictures/qr-engine.ts';
import { decodeSelection } from '../src/formats/script/decode-selection.ts';
import { blobFiles } from '../src/ml/store.ts';
import { prepareForSaving } from '../src/report/saved-file.ts';
import { toRow, type FileRow } from '../src/report/row.ts';
import { buildExercise } from '../src/samples/exercise.ts';
import { buildInvoiceFiles } from '../src/samples/invoice.ts';
import { buildSamples, invoiceSample, type Sample } from '../src/samples/samples.ts';
import { described, type Analysis, type Examined } from '../src/scan/analysis.ts';
import { buildChecks, type Checks } from '../src/scan/checks.ts';
import type { Skips } from '../src/scan/examine.ts';
import { withChild } from '../src/scan/find-child.ts';
import type { RecordState, SavedRecord } from '../src/scan/record.ts';
import { readTextView, type TextView } from '../src/scan/text-view.ts';
import { walk, type FoundFile, type Progress } from '../src/scan/walk.ts';
import { pageUnpacker } from './page-unpacker.ts';

/** The checks that run in other workers, which the page reaches. */
export interface Host extends Required<
  Pick<Checks, 'judge' | 'resemble' | 'secondOpinion' | 'findAbusedCertificate' | 'matchLibrary'>
> {
  /** A blob passes through the page to the rules worker without being copied. */
  matchRules(content: Blob, name: string): Promise<RuleMatch[]>;
  matchPacks(content: Blob, name: string): Promise<PackResult>;
  /** Runs in another extract worker, while this one goes on reading. */
  fuzzyHashesOf(file: Blob): Promise<FuzzyHashes>;
  /** The whole-file model runs in this worker, where its features are computed. */
  wholeFileWeights(): Promise<Record<string, Blob>>;
}

export interface ScanHost extends Host {
  recall(route: number[]): Promise<SavedRecord | undefined>;
  onRow(row: ScannedRow): void;
  /** The row of a container, before the files inside it are checked. */
  onOpened(row: ScannedRow): void;
  onUpdate(analysis: Analysis): void;
  onProgress(progress: Progress): void;
}

export interface ScannedRow extends FileRow {
  /** Absent if the file could not be read. */
  state?: RecordState;
}

export interface ScanSettings {
  passwords: string[];
  /** The build has rule packs. */
  packs: boolean;
  /** Which of the user's own additions are in use. */
  rules: boolean;
  opinion: boolean;
  library: boolean;
  /** The page shows this file's report as it grows. */
  live: boolean;
  /** For the file itself, and for those inside it. */
  skips: Skips;
  innerSkips: Skips;
}

let unpacker: Unpacker;

const asBlob = (bytes: Uint8Array): Blob => new Blob([bytes as BlobPart]);
const rowOf = ({ report, route, state }: FoundFile): ScannedRow => ({
  ...toRow(report, route),
  state,
});

async function scan(picked: PickedFile, settings: ScanSettings, host: ScanHost): Promise<void> {
  const { passwords, packs, rules, opinion, library, live, skips, innerSkips } = settings;
  const outermost = blobSource(picked.file);
  const checks = buildChecks({
    judge: host.judge,
    resemble: host.resemble,
    wholeFileFiles: async () => blobFiles(await host.wholeFileWeights()),
    fuzzyHashesElsewhere: (source) =>
      source instanceof KeptSource && source.original === outermost
        ? host.fuzzyHashesOf(picked.file)
        : undefined,
    secondOpinion: opinion ? host.secondOpinion : undefined,
    matchLibrary: library ? host.matchLibrary : undefined,
    matchPacks: packs ? (bytes, name) => host.matchPacks(asBlob(bytes), name) : undefined,
    findAbusedCertificate: packs ? host.findAbusedCertificate : undefined,
    matchRules: rules ? (bytes, name) => host.matchRules(asBlob(bytes), name) : undefined,
  });
  /** The pictures have no vote, so they are drawn after the verdict has been sent. */
  const show = async (examined: Examined, isLast = false): Promise<void> => {
    const { report, images } = examined;
    if (!isLast) await host.onUpdate({ report });
    if (isLast || (images && !report.verdict.provisional)) await host.onUpdate(described(examined));
  };
  const entry: Entry = {
    path: picked.path,
    parent: picked.parent,
    size: outermost.size,
    open: (use) => use(outermost),
  };
  const examined = await walk(entry, {
    checks,
    skips,
    innerSkips,
    passwords,
    unpacker,
    recall: host.recall,
    onFile: (found) => host.onRow(rowOf(found)),
    onOpened: (found) => host.onOpened(rowOf(found)),
    onUpdate: live ? show : undefined,
    onProgress: host.onProgress,
  });
  if (live) await show(examined, true);
  (host as unknown as Remote<Host>)[releaseProxy]();
}

async function toBlob(source: ByteSource): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const chunk of chunksOf(source)) parts.push(asBlob(chunk));
  return new Blob(parts);
}

const extractWorker = {
  /** The first call that a worker gets. */
  start(files: UnpackerFiles, qrEngine: Blob): void {
    locateQrEngine(() => qrEngine.arrayBuffer());
    unpacker = pageUnpacker(files);
    unpacker.warm();
  },

  scan,

  unpack: ({ path, file }: PickedFile, route: number[], passwords: string[]): Promise<Blob> =>
    withChild({ name: path, source: blobSource(file) }, route, { passwords, unpacker }, toBlob),

  async drawPictures(file: Blob): Promise<FamilyInput> {
    const { pictures, texture } = await extractFeatures(blobSource(file));
    return { pictures, texture };
  },

  readTextView: (name: string, file: Blob, passwords: string[]): Promise<TextView> =>
    readTextView(name, blobSource(file), { passwords, unpacker }),

  decodeSelection,

  findStrings: (file: Blob, query: StringQuery): Promise<StringResults> =>
    findStrings(blobSource(file), query),

  fuzzyHashesOf: (file: Blob): Promise<FuzzyHashes> => fuzzyHashesOf(blobSource(file)),

  sha512: (file: Blob): Promise<string> => sha512Of(blobSource(file)),

  readLibraryImport: (file: Blob, labelling: { label: string; mark?: Mark }): Promise<Addition> =>
    readImport(blobSource(file), labelling),

  prepareForSaving,

  samples: (): Sample[] => [...buildSamples(), invoiceSample()],

  invoiceFiles: buildInvoiceFiles,

  exercise: buildExercise,
};

export type ExtractWorker = typeof extractWorker;
expose(extractWorker);
