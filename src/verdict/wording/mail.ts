// Sentences on e-mails.
import { formatCount, countOf } from '../../common/format.ts';
import type { Envelope, Authentication, Hop } from '../../formats/mail/codes.ts';
import { ASK_THE_SENDER } from './advice.ts';
import { DO_NOT_FOLLOW, describeImitator } from './links.ts';
import { list, sentences, type FactWordings, type Wordings } from './wording.ts';

const MAX_NAMED_SITES = 3;
const DO_NOT_TRUST = `Do not reply, and do not open its links, QR codes or attachments. ${DO_NOT_FOLLOW}`;

const ENVELOPES: Record<Envelope, string> = {
  encrypted: 'an encrypted message',
  partial: 'one piece of a message, and the rest is elsewhere',
  binhex: 'in an old Mac format (BinHex)',
  link: 'a link to a file that is stored elsewhere',
  'ole-object': 'an embedded object (OLE)',
};

export const MAIL_SENTENCES = {
  'mail-plain': {
    detail({ domain, isConfirmed, failedOnList }) {
      if (isConfirmed) return `Your mail server confirmed that it came from ${domain}.`;
      if (failedOnList)
        return `Your mail server could not confirm that this e-mail came from ${domain}, which is usual for a mailing list.`;
      return domain
        ? `Nothing confirms that this e-mail really came from ${domain}.`
        : 'Nothing shows who sent this e-mail.';
    },
  },
  'mail-links': {
    detail: ({ sites }) =>
      sites.length === 0
        ? 'Its text has no links.'
        : `Its links go to ${countOf(sites.length, 'site')}${sites.length <= MAX_NAMED_SITES ? `: ${list(sites)}` : ''}.`,
    isReason: 'without-alarm',
  },
  'mail-forged': {
    headline: () => 'The sender of this e-mail is forged',
    detail: ({ domain }) =>
      `Your mail server says that this is not from ${domain || 'the sender that it names'}.`,
    advice: () => DO_NOT_TRUST,
    standsAlone: true,
    isReason: true,
  },
  'mail-doubted': {
    headline: () => 'The sender of this e-mail may be forged',
    detail: ({ domain }) =>
      `Your mail server’s check of ${domain || 'the sender'} failed. That happens to forged mail, and also to honest mail that was passed on.`,
    advice: () =>
      `Do not open its links or attachments until you know who sent it. ${ASK_THE_SENDER}`,
    standsAlone: true,
    isReason: true,
  },
  'sender-imitates': {
    headline: () => 'The sender’s address is misleading',
    detail: (imitator) => `The e-mail comes from ${describeImitator(imitator)}.`,
    advice: () => DO_NOT_TRUST,
    standsAlone: true,
    isReason: true,
  },
  'sender-poses': {
    headline: () => 'The sender’s name is misleading',
    detail: ({ host, of }) =>
      `The sender uses the name of ${of}, but the e-mail comes from ${host}.`,
    advice: () => DO_NOT_TRUST,
    standsAlone: true,
    isReason: true,
  },
  'mail-gives-password': {
    headline: () => 'This e-mail gives the password for its own attachment',
    detail: () =>
      'Bytelens opened the locked attachment with the password from the message. Malware is sent this way so that mail filters cannot look inside.',
    standsAlone: true,
    isReason: true,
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

function describeChecks({ server, spf, dkim, dmarc }: Authentication): string {
  const made = Object.entries({ SPF: spf, DKIM: dkim, DMARC: dmarc }).filter(
    ([, result]) => result,
  );
  return `${made.map((check) => check.join(': ')).join(', ') || 'None'}${server && ` (by ${server})`}`;
}

const describeHop = ({ from, address, by }: Hop): string =>
  sentences(
    from && `From ${from}`,
    address && `(${address})`,
    by && `${from ? 'to' : 'Within'} ${by}`,
  );

export const MAIL_FACTS = {
  mail: ({ from, replyTo, to, subject, date, attachments, authentication, hops = [] }) => [
    ['Claims to be from', from],
    ['Replies go to', replyTo !== from && replyTo],
    ['To', to],
    ['Subject', subject],
    ['Date', date],
    ['Your mail server’s checks', authentication && describeChecks(authentication)],
    ['Delivery route', hops.map(describeHop).join('\n')],
    ['Attachments', formatCount(attachments)],
  ],
} satisfies FactWordings;
