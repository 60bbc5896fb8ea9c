// The findings and facts that programs for Linux and macOS share.
import type { CapabilityId } from '../pe/evidence/capability-rules.ts';

export interface NativeFacts {
  /** More than one in a universal program. */
  processors: string[];
  libraries: string[];
  /** Shorter than `importCount` if it was cut. */
  imports: string[];
  importCount: number;
}

declare module '../finding.ts' {
  interface FindingData {
    /** What its imports, its Go functions and its Rust crates let it do. */
    'native-can': { can: CapabilityId[] };
    /** No model can judge it. `isMissing`: there is one, but this copy lacks it. */
    'no-model': { isMissing: boolean };
  }

  interface FactData {
    native: NativeFacts;
  }
}
