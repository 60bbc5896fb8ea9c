// Reads files for the page: the scan, and the pictures, strings and bytes of one that is open.
import { expose, releaseProxy, type Remote } from 'comlink';
import { pageUnpacker, type UnpackerFiles } from '../src/app/workers/page-unpacker.ts';
import { blobSource, chunksOf, type ByteSource } from '../src/bytes/byte-source.ts';
import type { Entry, PickedFile } from '../src/bytes/entry.ts';
import { sha512Of } from '../src/checks/checksum/sha512.ts';
import { readImport } from '../src/checks/library/import.ts';
import type { Addition, Mark } from '../src/checks/library/library.ts';
import type { RuleMatch } from '../src/checks/rules/match.ts';
import { NO_PACKS } from '../src/checks/rules/packs/checks.ts';
import type { PackResult } from '../src/checks/rules/packs/pack.ts';
import { extractFeatures } from '../src/features/extract.ts';
import {
  fuzzyHashesOf,
  hashesOf,
  WORTH_A_THREAD_BYTES,
  type FuzzyHashes,
} from '../src/features/hashes.ts';
import { findStrings, type StringQuery, type StringResults } from '../src/features/strings.ts';
import { quarantine } from '../src/formats/archive/quarantine.ts';
import type { Unpacker } from '../src/formats/archive/seven-zip/unpacker.ts';
import { blobFiles } from '../src/ml/store.ts';
import { loadWholeFileModel, type WholeFileModel } from '../src/models/whole-file/model.ts';
import { familyNotRun } from '../src/report/failed-report.ts';
import type { Family, FamilyInput } from '../src/report/report.ts';
import { toRow, type Row } from '../src/report/row.ts';
import { buildInvoiceFiles } from '../src/samples/invoice.ts';
import { buildSamples, invoiceSample, type Sample } from '../src/samples/samples.ts';
import type { Checks } from '../src/scan/checks.ts';
import { portrayed, type Analysis, type Examined } from '../src/scan/dossier.ts';
import { walk, withChild, type Progress } from '../src/scan/walk.ts';

/** The checks that run in other workers, which the page reaches. */
export interface Host extends Required<
  Pick<Checks, 'judge' | 'resemble' | 'secondOpinion' | 'findAbusedCertificate' | 'matchLibrary'>
> {
  /** A blob passes through the page to the rules worker without being copied. */
  matchRules(content: Blob, name: string): Promise<RuleMatch[]>;
  matchPacks(content: Blob, name: string): Promise<PackResult>;
  /** In another extract worker. */
  fuzzyHashesOf(file: Blob): Promise<FuzzyHashes>;
  /** That model runs here, beside its features. */
  wholeFileWeights(): Promise<Record<string, Blob>>;
}

export interface ScanHost extends Host {
  onRow(row: Row): void;
  onUpdate(analysis: Analysis): void;
  onProgress(progress: Progress): void;
}

export interface ScanSettings {
  passwords: string[];
  /** The build has rule packs. */
  packs: boolean;
  /** They are slow, so a list's first pass goes without them. */
  withPacks: boolean;
  /** Which of the user's own additions are in use. */
  rules: boolean;
  opinion: boolean;
  library: boolean;
  /** The page shows this file's report as it grows. */
  live: boolean;
  /** Every program is compared with families, and not only one whose report is shown. */
  allFamilies: boolean;
}

let wholeFileModel: WholeFileModel | undefined;
let unpacker: Unpacker;

const skipFamily = async (): Promise<Family> =>
  familyNotRun('Skipped in a list of files. Open the file to compare it with families.');

async function scan(picked: PickedFile, settings: ScanSettings, host: ScanHost): Promise<void> {
  const { passwords, packs, withPacks, rules, opinion, library, live, allFamilies } = settings;
  const outermost = blobSource(picked.file);
  const checks: Checks = {
    hashesOf: (source) =>
      source === outermost && source.size >= WORTH_A_THREAD_BYTES
        ? hashesOf(source, () => host.fuzzyHashesOf(picked.file))
        : hashesOf(source),
    judge: host.judge,
    wholeFileModel: async () =>
      (wholeFileModel ??= await loadWholeFileModel(blobFiles(await host.wholeFileWeights()))),
    resemble:
      live || allFamilies
        ? ({ pictures, texture }) => host.resemble({ pictures, texture })
        : skipFamily,
    secondOpinion: opinion ? host.secondOpinion : undefined,
    matchLibrary: library ? host.matchLibrary : undefined,
    matchPacks:
      packs && withPacks
        ? (bytes, name) => host.matchPacks(new Blob([bytes as BlobPart]), name)
        : { skipped: packs ? 'The rule packs have not checked it yet.' : NO_PACKS },
    findAbusedCertificate: packs ? host.findAbusedCertificate : undefined,
    matchRules: rules
      ? (bytes, name) => host.matchRules(new Blob([bytes as BlobPart]), name)
      : undefined,
  };
  const show = (examined: Examined): void => host.onUpdate(portrayed(examined));
  const entry: Entry = { path: picked.path, size: outermost.size, open: (use) => use(outermost) };
  await walk(entry, {
    checks,
    innerChecks: allFamilies ? checks : { ...checks, resemble: skipFamily },
    passwords,
    unpacker,
    async onFile({ route, ...examined }) {
      await host.onRow(toRow(examined.report, route));
      if (live && route.length === 0) await show(examined);
    },
    onUpdate: live ? show : undefined,
    onProgress: host.onProgress,
  });
  (host as unknown as Remote<Host>)[releaseProxy]();
}

async function toBlob(source: ByteSource): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const chunk of chunksOf(source)) parts.push(new Blob([chunk as BlobPart]));
  return new Blob(parts);
}

const extractWorker = {
  /** The first call that a worker gets. */
  start(files: UnpackerFiles): void {
    unpacker = pageUnpacker(files);
    unpacker.warm();
  },

  scan,

  unpack: ({ path, file }: PickedFile, route: number[], passwords: string[]): Promise<Blob> =>
    withChild({ name: path, source: blobSource(file) }, route, { passwords, unpacker }, toBlob),

  async portray(file: Blob): Promise<FamilyInput> {
    const { pictures, texture } = await extractFeatures(blobSource(file));
    return { pictures, texture };
  },

  findStrings: (file: Blob, query: StringQuery): Promise<StringResults> =>
    findStrings(blobSource(file), query),

  fuzzyHashesOf: (file: Blob): Promise<FuzzyHashes> => fuzzyHashesOf(blobSource(file)),

  sha512: (file: Blob): Promise<string> => sha512Of(blobSource(file)),

  readLibraryImport: (file: Blob, labelling: { label: string; mark?: Mark }): Promise<Addition> =>
    readImport(blobSource(file), labelling),

  quarantine,

  samples: (): Sample[] => [...buildSamples(), invoiceSample()],

  invoiceFiles: buildInvoiceFiles,
};

export type ExtractWorker = typeof extractWorker;
expose(extractWorker);
