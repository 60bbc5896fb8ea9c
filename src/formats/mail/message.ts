// What all kinds of e-mail file share: attachments, bodies, and the reading that is made of a message.
import { decodeHTML } from 'entities/decode';
import type { ByteSource } from '../../bytes/byte-source.ts';
import { indicatorsIn } from '../../common/indicators/indicators.ts';
import { childOf, isChild } from '../child.ts';
import { commandAskedFor } from '../command/judge.ts';
import type { Gap } from '../finding.ts';
import type { Child, Context, Part, Reading } from '../format.ts';
import type { MailFacts, Envelope } from './codes.ts';
import { originOf, judgeSender, passwordsIn } from './judge.ts';
import { MAX_EML_BYTES, MAX_FIELD_LENGTH, MAX_MIME_PARTS } from './limits.ts';

export type MailFields = Omit<MailFacts, 'attachments'>;

export const TOO_MANY_PARTS: Gap = { code: 'limit', limit: 'mail-parts', max: MAX_MIME_PARTS };

/** Envelopes around further attachments, by name or MIME type. */
const UNREAD_ENVELOPES: [RegExp, Envelope][] = [
  [/pgp-encrypted$|\.rpmsg$/im, 'encrypted'],
  [/^message\/(partial|external-body)$/im, 'partial'],
  [/\.hqx$|binhex40$/im, 'binhex'],
];

const EXTENSIONS = new Map(
  Object.entries({
    'message/rfc822': '.eml',
    'multipart/signed': '.eml',
    'text/html': '.html',
    'text/calendar': '.ics',
    'image/svg+xml': '.svg',
    'application/hta': '.hta',
    'application/pkcs7-mime': '.p7m',
    'application/pkcs7-signature': '.p7s',
    'application/x-pkcs7-signature': '.p7s',
  }),
);

/** As a mail program would name an attachment that has no name. */
export const unnamedAttachment = (index: number, mimeType: string): string =>
  `attachment ${index + 1}${EXTENSIONS.get(mimeType) ?? ''}`;

/** An attachment's name is one name, whatever slashes its sender put in it. */
export function attachmentName(name: string): string {
  return name.slice(-MAX_FIELD_LENGTH).replace(/[/\\]/g, '_');
}

/** The attachment, and a gap if it is an envelope that cannot be opened. */
export function attachmentParts(name: string, mimeType: string, content: ByteSource): Part[] {
  const child: Child = { name, size: content.size, open: async () => content, isAttachment: true };
  const unread = UNREAD_ENVELOPES.find(([pattern]) => pattern.test(`${name}\n${mimeType}`));
  return unread ? [child, { code: 'mail-envelope', name, envelope: unread[1] }] : [child];
}

export function bodyChild(name: string, text: string | undefined): Child[] {
  return text?.trim() ? [{ ...childOf(name, new TextEncoder().encode(text)), isBody: true }] : [];
}

const withoutTags = (text: string): string =>
  decodeHTML(
    text
      .replace(/<\/?(?:br|p|div|tr|td)\b[^<>]{0,999}>/gi, '\n')
      .replace(/<\/?[a-z][^<>]{0,999}>/gi, ''),
  );

export const describeAddress = (name = '', address = ''): string =>
  name && address && name !== address ? `${name} <${address}>` : address || name;

/** For the kinds that are parsed in memory. */
export async function readWholeMail(
  source: ByteSource,
  { budget }: Context,
  read: (bytes: Uint8Array) => Promise<Reading>,
): Promise<Reading> {
  const tooLarge: Gap = { code: 'limit', limit: 'mail-bytes', max: MAX_EML_BYTES };
  const refusal = source.size > MAX_EML_BYTES ? tooLarge : budget.admit(source.size);
  return refusal ? { gaps: [refusal] } : read(await source.read(0, source.size));
}

/** `texts` are its bodies, of any kind, which may give a password for its attachments. */
export function messageReading(
  fields: MailFields,
  attachments: number,
  parts: Part[] | AsyncIterable<Part>,
  texts: string[],
): Reading {
  const startOf = (field: string): string => field.slice(0, MAX_FIELD_LENGTH);
  const mail: MailFacts = {
    ...fields,
    // An address comes last in its field, behind a name of any length.
    from: fields.from.slice(-MAX_FIELD_LENGTH),
    replyTo: startOf(fields.replyTo),
    to: startOf(fields.to),
    subject: startOf(fields.subject),
    date: startOf(fields.date),
    attachments,
  };
  const origin = originOf(mail);
  const { sender: domain, isConfirmed, isForged } = origin;
  const failedOnList = mail.authentication?.sender === 'forged' && !isForged;
  const readable = [mail.subject, ...texts].map(withoutTags).join('\n');
  return {
    facts: { mail },
    findings: [
      { code: 'mail-plain', domain, isConfirmed, failedOnList },
      ...judgeSender(mail, origin),
      ...commandAskedFor(readable),
    ],
    origin,
    passwords: attachments > 0 ? passwordsIn(readable) : [],
    // Headers may be encoded, and those of a .msg file are scattered.
    indicators: indicatorsIn(`${mail.from}\n${mail.replyTo}`),
    childCount: Array.isArray(parts)
      ? parts.filter((part) => isChild(part) && !part.isBody).length
      : undefined,
    parts,
  };
}
