// E-mail as it travels (MIME), saved in an .eml file.
import { group } from 'd3-array';
import type { Address, PostalMimeError } from 'postal-mime';
import { asText } from '../../bytes/bytes.ts';
import { decodeText } from '../../bytes/text.ts';
import { formatCount, formatSize } from '../../common/format.ts';
import type { Gap } from '../../verdict/finding.ts';
import { childOf } from '../child.ts';
import type { Format, Part, Reading } from '../format.ts';
import { extensionOf, runsWhenOpened } from '../names.ts';
import { MAX_EML_BYTES, MAX_MIME_DEPTH, MAX_MIME_PARTS } from './limits.ts';
import { attachmentName, bodyChild, envelopeGaps, messageReading } from './message.ts';
import { parseMime, type Message, type MimePart } from './mime.ts';
import { uuencodedFiles } from './uuencode.ts';

/** A field, a continuation of one, or the line with which a mailbox starts a message. */
const HEADER_LINE = /^([!-9;-~]+:|[ \t]|From )/;
const MAIL_FIELD =
  /^(from|to|subject|date|received|return-path|delivered-to|message-id|mime-version):/i;
/** In a mailbox, such a line starts each message. */
const NEXT_MESSAGE = /(?<=\n)(?=From .{0,200}\r?\n[!-9;-~]{1,76}:)/;
const READ_ENCODINGS = /^(|[78]-?bits?|binary|base64|quoted-printable|(x-)?uue(ncode)?)$/;
const TOO_MANY_PARTS: Gap = { code: 'limit', limit: `${formatCount(MAX_MIME_PARTS)} parts` };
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

function attachmentParts({ names, type, encoding, bytes }: MimePart, index: number): Part[] {
  const stated = names.length > 0 ? names : [`attachment ${index + 1}${EXTENSIONS[type] ?? ''}`];
  // Two names make two files where Windows would open them differently.
  const distinct = [...group(stated.map(attachmentName), extensionOf).values()];
  const content = (encoding.includes('uue') && uuencodedFiles(asText(bytes), 1)[0]?.bytes) || bytes;
  return distinct.flatMap(([name]) => [childOf(name, content), ...envelopeGaps(name, type)]);
}

/** Mail programs differ in what they make of a message that does not end where it should. */
function faultsOf({ parts, boundary }: Message, text: string): Gap[] {
  const gaps: Gap[] = [];
  if (parts.some(({ encoding }) => !READ_ENCODINGS.test(encoding))) {
    gaps.push({ code: 'damaged', cause: 'a part of it is in an unknown encoding' });
  }
  if (!boundary) return gaps;
  const end = text.indexOf(`\n--${boundary}--`);
  if (end < 0) gaps.push({ code: 'truncated', damage: 'Its last part has no end' });
  else if (/^content-(type|disposition):/im.test(text.slice(end))) {
    gaps.push({ code: 'damaged', cause: 'more parts follow its end' });
  }
  return gaps;
}

function limitGap({ code }: Partial<PostalMimeError>): Gap {
  if (code === 'EMAXPARTCOUNT') return TOO_MANY_PARTS;
  return code === 'EMAXNESTINGDEPTH'
    ? { code: 'limit', limit: `${MAX_MIME_DEPTH} parts one inside another` }
    : { code: 'damaged', cause: 'its headers are far too long' };
}

async function readMessage(bytes: Uint8Array, text: string): Promise<Reading> {
  const message = await parseMime(bytes).catch((error) => {
    if (!error.code?.startsWith('EMAX')) throw error;
    return limitGap(error);
  });
  if ('code' in message) return { gaps: [message] };
  const { headers, parts } = message;
  const fields = {
    from: describeAddresses([headers.from]),
    replyTo: describeAddresses(headers.replyTo),
    to: describeAddresses(headers.to),
    subject: headers.subject ?? '',
    date: headers.date ?? '',
  };
  const attachments = parts.filter(({ bodyText }) => bodyText === null);
  const bodyOf = (wanted: string): string =>
    parts.flatMap(({ type, bodyText }) => (type === wanted && bodyText) || []).join('\n');
  const inline = uuencodedFiles(bodyOf('text/plain'), MAX_MIME_PARTS);
  const reading = messageReading(fields, attachments.length + inline.length, [
    ...attachments.flatMap(attachmentParts),
    ...inline.map((file) => childOf(attachmentName(file.name), file.bytes)),
    ...(inline.length === MAX_MIME_PARTS ? [TOO_MANY_PARTS] : []),
    ...bodyChild('message.html', bodyOf('text/html')),
    ...bodyChild('message.txt', bodyOf('text/plain')),
  ]);
  return { ...reading, gaps: faultsOf(message, text) };
}

/** Each message becomes a file of its own. */
function readMailbox(bytes: Uint8Array, messages: string[]): Reading {
  let end = 0;
  const children = messages.map(({ length }, i) =>
    childOf(`message ${i + 1}.eml`, bytes.subarray(end, (end += length))),
  );
  return {
    identity: { format: 'mbox', type: 'Mailbox', role: 'mail' },
    findings: [{ code: 'container', severity: 'clear' }],
    gaps: end < bytes.length ? [TOO_MANY_PARTS] : [],
    childCount: children.length,
    parts: children,
  };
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
    const bytes = await source.read(0, source.size);
    const text = asText(bytes);
    const messages = text.startsWith('From ') ? text.split(NEXT_MESSAGE, MAX_MIME_PARTS) : [];
    return messages.length > 1 ? readMailbox(bytes, messages) : readMessage(bytes, text);
  },
};
