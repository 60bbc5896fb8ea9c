// What both kinds of e-mail file share: the reading that is made of a message.
import { indicatorsIn } from '../../common/indicators/indicators.ts';
import type { Gap } from '../../verdict/finding.ts';
import type { MailFacts } from '../../verdict/wording/mail.ts';
import { childOf, isChild } from '../child.ts';
import type { Child, Part, Reading } from '../format.ts';
import { MAX_FIELD_LENGTH } from './limits.ts';

/** Envelopes around further attachments, by name or MIME type. */
const UNREAD_ENVELOPES: [RegExp, type: string][] = [
  [/winmail\.dat$|ms-tnef$/im, "Outlook's own envelope (TNEF)"],
  [/\.p7m$|pkcs7-mime$/im, 'Signed or encrypted mail (S/MIME)'],
  [/pgp-encrypted$|\.rpmsg$/im, 'Encrypted mail'],
  [/^message\/(partial|external-body)$/im, 'A piece of a message that lies elsewhere'],
  [/\.hqx$|binhex40$/im, 'A file in an old Mac encoding (BinHex)'],
];

/** An attachment's name is one name, whatever slashes its sender put in it. */
export function attachmentName(name: string): string {
  return name.slice(-MAX_FIELD_LENGTH).replace(/[/\\]/g, '_');
}

export function envelopeGaps(name: string, mimeType: string): Gap[] {
  const found = UNREAD_ENVELOPES.find(([pattern]) => pattern.test(`${name}\n${mimeType}`));
  return found ? [{ code: 'mail-envelope', name, type: found[1] }] : [];
}

export function bodyChild(name: string, text: string | undefined): Child[] {
  return text?.trim() ? [childOf(name, new TextEncoder().encode(text))] : [];
}

export function messageReading(
  fields: Omit<MailFacts, 'attachments'>,
  attachments: number,
  parts: Part[],
): Reading {
  const cut = Object.entries(fields).map(([key, text]) => [key, text.slice(0, MAX_FIELD_LENGTH)]);
  const mail: MailFacts = { ...Object.fromEntries(cut), attachments };
  return {
    facts: { mail },
    findings: [
      { code: 'container', severity: 'clear' },
      { code: 'mail-unverified', severity: 'info' },
    ],
    // Headers may be encoded, and those of a .msg file are scattered.
    indicators: indicatorsIn(`${mail.from}\n${mail.replyTo}`),
    childCount: parts.filter(isChild).length,
    parts,
  };
}
