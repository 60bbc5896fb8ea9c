// The checks that a scan borrows from its host. The page and the command line both build them here.
import { InputError } from '../common/errors.ts';
import type { Headers } from '../formats/pe/headers.ts';
import type { Signature } from '../authenticode/signature.ts';
import type { AbusedCertificate } from '../checks/certificates/abused.ts';
import type { LibraryMatches, LibraryQuery } from '../checks/library/match.ts';
import type {
  Detection,
  Family,
  FamilyInput,
  Opinion,
  WholeFileModel,
} from '../checks/models/answers.ts';
import type { ByteSource } from '../bytes/byte-source.ts';
import type { CodeResult } from '../code/result.ts';
import type { RuleMatch } from '../checks/rules/match.ts';
import type { PackResult } from '../checks/rules/packs/pack.ts';
import type { HashHelpers } from '../features/hashes.ts';
import type { HeaderVector } from '../formats/pe/header-vector.ts';
import type { ModelFiles } from '../ml/store.ts';
import {
  loadContentModel,
  loadWholeFileModel,
  type ScoredFormat,
  type Scorer,
} from '../models/whole-file/model.ts';

/** A rejection's message is shown as the reason. */
export interface Checks extends HashHelpers {
  judge(header: HeaderVector): Promise<Detection>;
  /** Rejects if this copy lacks it. */
  wholeFileModel(): Promise<WholeFileModel>;
  /** Gives what scores the features of that format, or null if this copy lacks it. */
  contentModel(format: ScoredFormat): Promise<Scorer | null>;
  resemble(input: FamilyInput): Promise<Family>;
  /** These two are absent in a build without the packs. */
  matchPacks?(bytes: Uint8Array, name: string): Promise<PackResult>;
  findAbusedCertificate?(signature: Signature): Promise<AbusedCertificate | null>;
  /** Only where it is asked for. The page reads a program's code when its report is opened. */
  readCode?(source: ByteSource): Promise<CodeResult>;
  /** These are the user's own, and absent by default. */
  secondOpinion?(headers: Headers): Promise<Opinion>;
  matchRules?(bytes: Uint8Array, name: string): Promise<RuleMatch[]>;
  matchLibrary?(query: LibraryQuery): Promise<LibraryMatches>;
}

/** The whole-file model runs in the scan's own thread, beside its features. */
export interface HostChecks extends Omit<Checks, 'wholeFileModel' | 'contentModel'> {
  wholeFileFiles(): ModelFiles | Promise<ModelFiles>;
}

function unlessMissing(error: unknown): null {
  if (error instanceof InputError) return null;
  throw error;
}

/** A failed load is not kept, so the next file tries again. */
let wholeFileModel: WholeFileModel | undefined;
const contentModels: Partial<Record<ScoredFormat, Scorer | null>> = {};

export function buildChecks({ wholeFileFiles, resemble, ...checks }: HostChecks): Checks {
  return {
    ...checks,
    wholeFileModel: async () =>
      (wholeFileModel ??= await loadWholeFileModel(await wholeFileFiles())),
    contentModel: async (format) =>
      (contentModels[format] ??= await loadContentModel(await wholeFileFiles(), format).catch(
        unlessMissing,
      )),
    // The input may have more in it, which need not go to another thread.
    resemble: ({ pictures, texture }) => resemble({ pictures, texture }),
  };
}
