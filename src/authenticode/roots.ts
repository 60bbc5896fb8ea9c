// The pinned roots, and what each is trusted for.
import { magic } from '../bytes/bytes.ts';
import { elementAt } from '../bytes/der.ts';
import { Cert } from './certificate.ts';
import pinned from './roots.json' with { type: 'json' };

export type Purpose = 'codeSigning' | 'installerSigning' | 'timeStamping';

/** The dates at which Microsoft's root program withdrew a root from a purpose, if it has. */
export interface RootTerms {
  /** It vouches only for certificates issued before this. */
  issuedBefore?: string;
  /** It vouches only for signatures made before this. */
  usedBefore?: string;
}

export interface RootRecord {
  name: string;
  /** Only those that it may serve. */
  purposes: Partial<Record<Purpose, RootTerms>>;
  /** DER in base 64. */
  certificate: string;
}

export interface Root extends Omit<RootRecord, 'certificate'> {
  /** Whether it holds this `nameKey` anywhere. That spares decoding the roots that a file does not use. */
  mayBeNamed(key: string): boolean;
  readonly cert: Cert;
}

export function loadRoots(records: RootRecord[]): Root[] {
  return records.map(({ name, purposes, certificate }) => {
    const der = atob(certificate);
    let cert: Cert | undefined;
    return {
      name,
      purposes,
      mayBeNamed: (key) => der.includes(key),
      get cert() {
        return (cert ??= Cert.of(elementAt(magic(der), 0)));
      },
    };
  });
}

let loaded: Root[] | undefined;

/** scripts/evidence/roots.ts writes the list, with each root's SHA-256 and sources. */
export function pinnedRoots(): Root[] {
  return (loaded ??= loadRoots(pinned));
}
