// What can be wrong with a file's structures. verdict/wording/damage.ts has the sentences.

export type Fault =
  | 'past-the-end'
  | 'too-short'
  | 'larger-than-claimed'
  | 'missing'
  | 'invalid'
  | 'bad-header'
  | 'conflicting-headers'
  | 'bad-pointer'
  | 'bad-checksum'
  | 'bad-compression'
  | 'overlapping'
  | 'unlisted-data'
  | 'unknown-encoding'
  | 'unknown-encryption'
  | 'too-large'
  | 'too-many-entries'
  | 'too-deep';

/** The part of a file that has the fault. */
export type DamagedPart =
  | 'file'
  | 'part'
  | 'header'
  | 'file-list'
  | 'inner-archive'
  | 'autorun'
  | 'manifest'
  | 'database'
  | 'address'
  | 'last-part'
  | 'signed-content'
  | 'embedded-object'
  | 'macro'
  | 'script'
  | 'attachment'
  | 'content'
  | 'section-table'
  | 'import-table'
  | 'delay-import-table'
  | 'export-table'
  | 'dotnet-metadata'
  | 'go-build-record'
  | 'resource-table'
  | 'resource'
  | 'version-info'
  | 'rich-header'
  | 'debug-directory'
  | 'tls-directory'
  | 'load-configuration';

export interface Damage {
  fault: Fault;
  /** The file itself, if absent. */
  part?: DamagedPart;
  /** The part's own name, if it has one. */
  partName?: string;
  /** How many entries of a table that is too long are listed. */
  listed?: number;
}

/** A structure that cannot be read. Whoever catches it knows which part that is. */
export class DamageError extends Error {
  constructor(readonly fault: Fault) {
    super(fault);
  }
}

/** For `catch`: damage becomes a value, and any other error goes on. */
export function damageOnly(error: unknown): DamageError {
  if (error instanceof DamageError) return error;
  throw error;
}
