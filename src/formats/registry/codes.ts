// The findings and facts of registry files.
import type { Graded } from '../finding.ts';

export type RegistryEffect =
  | 'security-off'
  | 'hijack'
  | 'trust'
  | 'autostart'
  | 'service'
  | 'network'
  | 'browser'
  | 'file-types'
  | 'deletes'
  | 'names-code';

export interface RegistryChange {
  key: string;
  /** Absent where the whole key is deleted. */
  name?: string;
  /** Null where it is deleted. */
  value: string | null;
}

declare module '../finding.ts' {
  interface FindingData {
    'registry-changes': Graded & { effects: RegistryEffect[] };
    'registry-plain': { count: number; key: string };
  }

  interface FactData {
    registry: { changes: RegistryChange[]; count: number };
  }
}
