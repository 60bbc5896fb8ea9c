// E-mail as it travels (MIME), saved in an .eml file or lying in any other text.
import { latin1fromString } from '@exodus/bytes/single-byte.js';
import { group } from 'd3-array';
import { memorySource } from '../../bytes/byte-source.ts';
import { asText } from '../../bytes/bytes.ts';
import { decodeText } from '../../bytes/text.ts';
import { childOf } from '../child.ts';
import type { Gap } from '../finding.ts';
import type { Format, Identity, Part, Reading, InputFile } from '../format.ts';
import { extensionOf, isPasted } from '../names.ts';
import { isText } from '../other/kinds.ts';
import { MAX_MIME_PARTS } from './limits.ts';
import {
  attachmentName,
  attachmentParts,
  bodyChild,
  messageReading,
  readWholeMail,
  TOO_MANY_PARTS,
  unnamedAttachment,
} from './message.ts';
import { countLeadingFields, hasBody, holdsMimeParts, mailText, mendMessage } from './mime-text.ts';
import { parseMime, type MimePart } from './mime.ts';
import { uuencodedFiles } from './uuencode.ts';

const MAIL: Identity = { format: 'eml', type: 'E-mail', role: 'mail' };
/** In a mailbox, such a line starts each message. */
const NEXT_MESSAGE = /(?<=\n)(?=From .{0,200}\r?\n[!-9;-~]{1,76}:)/;
const READ_ENCODINGS = /^(|[78]-?bits?|binary|base64|quoted-printable|(x-)?uue(ncode)?)$/;
const UNKNOWN_ENCODING: Gap = { code: 'damaged', fault: 'unknown-encoding', part: 'part' };
const UNPARSED_PARTS: Gap = { code: 'damaged', fault: 'unlisted-data' };
const NAMED_MAIL = /^(emlx?|mbox|mht(ml)?|nws)$/;

function partsOfAttachment(
  { names, type, encoding, bytes, isElsewhere }: MimePart,
  index: number,
): Part[] {
  const stated = (names.length > 0 ? names : [unnamedAttachment(index, type)]).map(attachmentName);
  // Two names make two files where Windows would open them differently.
  const distinct = [...group(stated, extensionOf).values()];
  const content = (encoding.includes('uue') && uuencodedFiles(asText(bytes), 1)[0]?.bytes) || bytes;
  const parts = distinct.flatMap(([name]) => attachmentParts(name, type, memorySource(content)));
  if (isElsewhere) parts.push({ code: 'mail-envelope', name: stated[0], envelope: 'link' });
  return parts;
}

async function readMessage(text: string, isInText = false): Promise<Reading> {
  const { banner, message } = mendMessage(text);
  const { fields, parts, gaps } = await parseMime(message);
  const attachments = parts.filter(({ bodyText }) => bodyText === null);
  const bodyOf = (wanted: string): string =>
    parts.flatMap(({ type, bodyText }) => (type === wanted && bodyText) || []).join('\n');
  const plain = [decodeText(latin1fromString(banner)).trim(), bodyOf('text/plain')]
    .filter(Boolean)
    .join('\n\n');
  // Handing that text on would only bring it back here.
  if (isInText && parts.length === 1 && holdsMimeParts(plain)) return { gaps: [UNPARSED_PARTS] };
  const inline = uuencodedFiles(plain, MAX_MIME_PARTS);
  const reading = messageReading(
    fields,
    attachments.length + inline.length,
    [
      ...attachments.flatMap(partsOfAttachment),
      ...inline.flatMap(({ name, bytes }) =>
        attachmentParts(attachmentName(name), '', memorySource(bytes)),
      ),
      ...(inline.length === MAX_MIME_PARTS ? [TOO_MANY_PARTS] : []),
      ...bodyChild('message.html', bodyOf('text/html')),
      ...bodyChild('message.txt', plain),
    ],
    [plain, bodyOf('text/html')],
  );
  const isReadable = parts.every(({ encoding }) => READ_ENCODINGS.test(encoding));
  return { ...reading, gaps: isReadable ? gaps : [UNKNOWN_ENCODING, ...gaps] };
}

/** Each message becomes a file of its own. */
function readMailbox(messages: string[], isCut: boolean): Reading {
  return {
    identity: { format: 'mbox', type: 'Mailbox', role: 'mail' },
    findings: [{ code: 'container' }],
    gaps: isCut ? [TOO_MANY_PARTS] : [],
    childCount: messages.length,
    parts: messages.map((text, i) => childOf(`message ${i + 1}.eml`, latin1fromString(text))),
  };
}

function isMail({ name, head, source }: InputFile): boolean {
  const [extension, start] = [extensionOf(name), decodeText(head)];
  // Windows goes by the name, so a page cannot pass for mail by its first lines.
  if (/^(x?html?|svg)$/.test(extension)) return false;
  const fields = countLeadingFields(start);
  const isLong = source.size > head.length;
  if (
    NAMED_MAIL.test(extension) &&
    (fields > 0 || (isText(head) && (isLong || start.includes(':'))))
  )
    return true;
  // A bounce may quote a message's headers, which are then only a text.
  const isWhole = isLong || hasBody(start) || isPasted(name);
  const startsAsEntity = /^(mime-version|content-type):/i.test(start) && holdsMimeParts(start);
  return startsAsEntity || (isWhole && fields >= (/^(doc|xls)$/.test(extension) ? 1 : 3));
}

const readerOfMail =
  (isInText: boolean): Format['read'] =>
  ({ source }, context) =>
    readWholeMail(source, context, async (bytes) => {
      const text = mailText(bytes);
      const messages = text.startsWith('From ') ? text.split(NEXT_MESSAGE, MAX_MIME_PARTS + 1) : [];
      if (messages.length <= 1) return readMessage(text, isInText);
      return readMailbox(messages.slice(0, MAX_MIME_PARTS), messages.length > MAX_MIME_PARTS);
    });

export const eml: Format = {
  recognise: (file) => (isMail(file) ? MAIL : null),
  read: readerOfMail(false),
};

/** For a text in which MIME parts were seen. */
export const mailInText: Format = { recognise: () => MAIL, read: readerOfMail(true) };
