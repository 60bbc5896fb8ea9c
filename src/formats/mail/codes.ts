// The findings, gaps and facts of e-mail.
import type { NoFields } from '../finding.ts';
import type { Imitator } from '../links/codes.ts';

/** What the recipient's own server found. A check that it did not make is null. */
export interface Authentication {
  server: string;
  spf: string | null;
  dkim: string | null;
  dmarc: string | null;
  /** Whether the mail comes from the domain in its From field. */
  sender: 'confirmed' | 'forged' | 'doubted' | 'unconfirmed';
  /** The domains that passed a check. */
  passed: string[];
}

/** One step of the mail's way, as the receiving server wrote it down. */
export interface Hop {
  from: string;
  address: string;
  by: string;
}

/** As the message states them. */
export interface MailFacts {
  from: string;
  replyTo: string;
  to: string;
  subject: string;
  date: string;
  attachments: number;
  authentication?: Authentication;
  hops?: Hop[];
  bulk?: 'list' | 'newsletter';
  /** The domains that its headers give for the mailing list. */
  listDomains?: string[];
}

/** An attachment that stands for further files, and cannot be opened. */
export type Envelope = 'encrypted' | 'partial' | 'binhex' | 'link' | 'ole-object';

declare module '../finding.ts' {
  interface FindingData {
    'mail-plain': { domain: string; isConfirmed: boolean; failedOnList: boolean };
    'mail-links': { sites: string[] };
    'mail-forged': { domain: string };
    'mail-doubted': { domain: string };
    'sender-imitates': Imitator;
    /** Its display name is that of the site `of`. */
    'sender-poses': { host: string; of: string };
    'mail-gives-password': NoFields;
  }

  interface GapData {
    'unknown-attachment': NoFields;
    'mail-envelope': { name: string; envelope: Envelope };
  }

  interface FactData {
    mail: MailFacts;
  }
}
