// E-mail as it travels (MIME), saved in an .eml file.
import PostalMime, { type Address, type Attachment, type PostalMimeError } from 'postal-mime';
import { decodeText } from '../../bytes/text.ts';
import { formatCount, formatSize } from '../../common/format.ts';
import type { Gap } from '../../verdict/finding.ts';
import { childOf } from '../child.ts';
import type { Format, Part } from '../format.ts';
import { extensionOf, runsWhenOpened } from '../names.ts';
import { MAX_EML_BYTES, MAX_MIME_DEPTH, MAX_MIME_PARTS } from './limits.ts';
import { attachmentName, bodyChild, envelopeGaps, messageReading } from './message.ts';

/** A field, a continuation of one, or the line with which a mailbox starts a message. */
const HEADER_LINE = /^([!-9;-~]+:|[ \t]|From )/;
const MAIL_FIELD =
  /^(from|to|subject|date|received|return-path|delivered-to|message-id|mime-version):/i;
/** As a mail program would name an attachment that has no name. */
const EXTENSIONS: Partial<Record<string, string>> = {
  'message/rfc822': '.eml',
  'text/html': '.html',
  'image/svg+xml': '.svg',
  'application/hta': '.hta',
};

function countMailFields(head: Uint8Array): number {
  // The last line may be cut.
  const lines = decodeText(head).split(/\r?\n/).slice(0, -1);
  const end = lines.findIndex((line) => !HEADER_LINE.test(line));
  const fields = lines
    .slice(0, end < 0 ? undefined : end)
    .flatMap((line) => MAIL_FIELD.exec(line)?.[1] ?? []);
  return new Set(fields).size;
}

function describeAddresses(addresses: (Address | undefined)[] = []): string {
  return addresses
    .flatMap((address) => address?.group ?? address ?? [])
    .map(({ name, address }) => (name && address ? `${name} <${address}>` : address || name))
    .join(', ');
}

function attachmentParts({ filename, mimeType, content }: Attachment, index: number): Part[] {
  const name = attachmentName(filename || `attachment ${index + 1}${EXTENSIONS[mimeType] ?? ''}`);
  return [childOf(name, new Uint8Array(content as ArrayBuffer)), ...envelopeGaps(name, mimeType)];
}

function limitGap(error: Partial<PostalMimeError>): Gap {
  if (!error.code?.startsWith('EMAX')) throw error;
  const limits: Partial<Record<string, string>> = {
    EMAXPARTCOUNT: `${formatCount(MAX_MIME_PARTS)} parts`,
    EMAXNESTINGDEPTH: `${MAX_MIME_DEPTH} parts one inside another`,
  };
  const limit = limits[error.code];
  return limit
    ? { code: 'limit', limit }
    : { code: 'damaged', cause: 'its headers are far too long' };
}

export const eml: Format = {
  recognise({ name, head }) {
    const extension = extensionOf(name);
    // Windows goes by the name, so a script or a page cannot pass for mail by its first lines.
    if (runsWhenOpened(name) || /^(x?html?|svg)$/.test(extension)) return null;
    const isMail =
      extension === 'eml'
        ? decodeText(head).includes(':') && !head.includes(0)
        : countMailFields(head) >= (/^(mht|doc$|xls$)/.test(extension) ? 1 : 3);
    return isMail ? { format: 'eml', type: 'E-mail', role: 'mail' } : null;
  },

  async read({ source }, { budget }) {
    const tooLarge: Gap = { code: 'limit', limit: `${formatSize(MAX_EML_BYTES)} for an e-mail` };
    const refusal = source.size > MAX_EML_BYTES ? tooLarge : budget.admit(source.size);
    if (refusal) return { gaps: [refusal] };
    const mail = await PostalMime.parse(await source.read(0, source.size), {
      forceRfc822Attachments: true,
      maxPartCount: MAX_MIME_PARTS,
      maxNestingDepth: MAX_MIME_DEPTH,
    }).catch(limitGap);
    if ('code' in mail) return { gaps: [mail] };
    const fields = {
      from: describeAddresses([mail.from]),
      replyTo: describeAddresses(mail.replyTo),
      to: describeAddresses(mail.to),
      subject: mail.subject ?? '',
      date: mail.date ?? '',
    };
    return messageReading(fields, mail.attachments.length, [
      ...mail.attachments.flatMap(attachmentParts),
      ...bodyChild('message.html', mail.html),
      ...bodyChild('message.txt', mail.text),
    ]);
  },
};
