// Sentences on e-mails.
import { formatCount } from '../../common/format.ts';
import { ASK_THE_SENDER } from './advice.ts';
import { wording, type FactRow } from './wording.ts';

export const MAIL_FINDINGS = {
  'mail-unverified': wording({
    message: () =>
      'Only its attachments and its own code were checked. A sender can be forged, and its links were not followed, so it could still be phishing.',
    isCaveat: true,
  }),
};

export const MAIL_GAPS = {
  'unknown-attachment': wording({
    headline: () => 'Bytelens cannot read this attachment',
    message: () =>
      'Bytelens cannot read this kind of file, so it cannot tell what opening it would do.',
    advice: () => `Open it only if you were expecting it. ${ASK_THE_SENDER}`,
  }),
  'mail-envelope': wording<{ name: string; type: string }>({
    headline: () => 'One of its attachments cannot be looked into',
    message: ({ name, type }) =>
      `“${name}” seems to be: ${type}. What that holds was not examined.`,
    advice: () =>
      'Save the attachments from your mail program without opening them, and check each.',
  }),
};

/** As the message states them. */
export interface MailFacts {
  from: string;
  replyTo: string;
  to: string;
  subject: string;
  date: string;
  attachments: number;
}

export const MAIL_FACTS = {
  mail: ({ from, replyTo, to, subject, date, attachments }: MailFacts): FactRow[] => [
    ['Claims to be from', from],
    ['Replies go to', replyTo !== from && replyTo],
    ['To', to],
    ['Subject', subject],
    ['Date', date],
    ['Attachments', formatCount(attachments)],
  ],
};
