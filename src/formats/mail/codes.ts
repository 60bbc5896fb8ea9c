// The findings, gaps and facts of e-mail.
import type { NoFields } from '../finding.ts';

/** As the message states them. */
export interface MailFacts {
  from: string;
  replyTo: string;
  to: string;
  subject: string;
  date: string;
  attachments: number;
}

/** An attachment that stands for further files, and cannot be opened. */
export type Envelope = 'encrypted' | 'partial' | 'binhex' | 'link' | 'ole-object';

declare module '../finding.ts' {
  interface FindingData {
    'mail-unverified': NoFields;
  }

  interface GapData {
    'unknown-attachment': NoFields;
    'mail-envelope': { name: string; envelope: Envelope };
  }

  interface FactData {
    mail: MailFacts;
  }
}
