// The checks that a scan borrows from its host, wherever they run.
import type { ByteSource } from '../bytes/byte-source.ts';
import type { Hashes } from '../features/hashes.ts';
import type { Signature } from '../authenticode/signature.ts';
import type { AbusedCertificate } from '../checks/certificates/abused.ts';
import type { LibraryMatches, LibraryQuery } from '../checks/library/match.ts';
import type { RuleMatch } from '../checks/rules/match.ts';
import type { PackResult } from '../checks/rules/packs/pack.ts';
import type { HeaderVector } from '../features/header-vector.ts';
import type { Headers } from '../formats/pe/headers.ts';
import type { WholeFileModel } from '../models/whole-file/model.ts';
import type { Detection, Family, FamilyInput, Opinion, Skipped } from '../report/report.ts';

/** A rejection's message is shown as the reason. */
export interface Checks {
  judge(header: HeaderVector): Promise<Detection>;
  /** Rejects if this copy lacks it. */
  wholeFileModel(): Promise<WholeFileModel>;
  resemble(input: FamilyInput): Promise<Family>;
  /** Where the host has faster hashes, or another thread to make them in. */
  hashesOf?(source: ByteSource): Promise<Hashes>;
  /** Or why the rule packs are not in use. */
  matchPacks?: ((bytes: Uint8Array, name: string) => Promise<PackResult>) | Skipped;
  findAbusedCertificate?(signature: Signature): Promise<AbusedCertificate | null>;
  /** These are the user's own, and absent by default. */
  secondOpinion?(headers: Headers): Promise<Opinion>;
  matchRules?(bytes: Uint8Array, name: string): Promise<RuleMatch[]>;
  matchLibrary?(query: LibraryQuery): Promise<LibraryMatches>;
}
