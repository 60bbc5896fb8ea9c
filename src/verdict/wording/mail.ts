// Sentences on e-mails.
import { formatCount } from '../../common/format.ts';
import type { Envelope } from '../../formats/mail/codes.ts';
import { ASK_THE_SENDER } from './advice.ts';
import type { FactWordings, Wordings } from './wording.ts';

const ENVELOPES: Record<Envelope, string> = {
  encrypted: 'an encrypted message',
  partial: 'one piece of a message, and the rest is elsewhere',
  binhex: 'in an old Mac format (BinHex)',
  link: 'a link to a file that is stored elsewhere',
  'ole-object': 'an embedded object (OLE)',
};

export const MAIL_SENTENCES = {
  'mail-unverified': {
    detail: () =>
      'This e-mail could still be a trick to get your password or money (phishing). Bytelens checked the attachments and any code in the message, but not the sender or the links.',
    isCaveat: 'without-alarm',
  },

  'unknown-attachment': {
    headline: () => 'Bytelens does not recognise this attachment’s content',
    detail: () => 'Without knowing the file type, Bytelens cannot tell what opening it would do.',
    advice: () => `Open the attachment only if you were expecting it. ${ASK_THE_SENDER}`,
  },
  'mail-envelope': {
    headline: ({ name }) => `Bytelens cannot open the attachment “${name}”`,
    detail: ({ envelope }) =>
      `The attachment is ${ENVELOPES[envelope]}. Any files inside were not checked.`,
    advice: () =>
      'Save the attachments from your mail program, do not open them, and check each one.',
  },
} satisfies Wordings;

export const MAIL_FACTS = {
  mail: ({ from, replyTo, to, subject, date, attachments }) => [
    ['Claims to be from', from],
    ['Replies go to', replyTo !== from && replyTo],
    ['To', to],
    ['Subject', subject],
    ['Date', date],
    ['Attachments', formatCount(attachments)],
  ],
} satisfies FactWordings;
