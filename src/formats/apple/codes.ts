// The facts in Apple's signatures. Anyone can write them, so they count only if the signature is trusted.

export interface AppleFacts {
  identifier?: string;
  team?: string;
  entitlements: string[];
  /** A ticket from Apple's notary service is stapled to it. The ticket is not verified. */
  hasTicket: boolean;
}

declare module '../finding.ts' {
  interface FactData {
    apple: AppleFacts;
  }
}
