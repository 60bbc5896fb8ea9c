// E-mail as Outlook saves it: a compound file with a stream for each property ([MS-OXMSG]).
import { decompressRTF } from '@kenjiuno/decompressrtf';
import { asText, viewOf, wideText } from '../../bytes/bytes.ts';
import {
  entryNamed,
  isCompoundFile,
  readCompoundFile,
  rootClassId,
  type CompoundStorage,
  type CompoundStream,
} from '../../bytes/compound-file.ts';
import { formatHex, formatSize } from '../../common/format.ts';
import { childAt, childOf } from '../child.ts';
import type { Child, Context, Format, Part } from '../format.ts';
import { extensionOf } from '../names.ts';
import { MAX_BODY_BYTES, MAX_FIELD_LENGTH, MAX_PACKED_RTF_BYTES } from './limits.ts';
import { attachmentName, bodyChild, envelopeGaps, messageReading } from './message.ts';

const MESSAGE_CLASS = '00020d0b-0000-0000-c000-000000000046';
const PROPERTIES = '__properties_version1.0';
const ATTACHMENT = /^__attach_version1\.0_/i;
/** Property ids. Where there are several, the first that is present counts. */
const ID = {
  subject: ['0037'],
  senderName: ['0C1A', '0042'],
  senderAddress: ['5D01', '0C1F', '0065'],
  to: ['0E04'],
  replyTo: ['0050'],
  fileName: ['3707', '3704', '3001'],
  mimeType: ['370E'],
  text: '1000',
  html: '1013',
  packedRtf: '1009',
  content: '3701',
};
const [UTF16, EIGHT_BIT, BINARY, OBJECT] = ['001F', '001E', '0102', '000D'];
/** In the table of small properties, which has a 32-byte head and 16 bytes for each. */
const SENT_TIME_TAG = 0x00390040;
/** Packed or stored, and then a checksum. */
const PACKED_RTF = /^(LZFu|MELA).{4}/s;
const MS_FROM_1601_TO_1970 = 11_644_473_600_000;

function streamOf(storage: CompoundStorage, id: string, type: string): CompoundStream | undefined {
  const entry = entryNamed(storage, `__substg1.0_${id}${type}`);
  return entry?.kind === 'stream' ? entry : undefined;
}

async function textOf(
  storage: CompoundStorage,
  ids: string[],
  maxBytes = 4 * MAX_FIELD_LENGTH,
): Promise<string> {
  for (const id of ids) {
    const [wide, narrow] = [UTF16, EIGHT_BIT].map((type) => streamOf(storage, id, type));
    const bytes = await (wide ?? narrow)?.open().read(0, maxBytes);
    const text = bytes && (wide ? wideText(bytes) : asText(bytes));
    if (text) return text.replaceAll('\0', '');
  }
  return '';
}

async function sentTime(message: CompoundStorage): Promise<string> {
  const table = entryNamed(message, PROPERTIES);
  if (table?.kind !== 'stream') return '';
  const view = viewOf(await table.open().read(0, MAX_BODY_BYTES));
  for (let at = 32; at + 16 <= view.byteLength; at += 16) {
    if (view.getUint32(at, true) !== SENT_TIME_TAG) continue;
    return new Date(
      Number(view.getBigUint64(at + 8, true) / 10_000n) - MS_FROM_1601_TO_1970,
    ).toISOString();
  }
  return '';
}

const streamChild = (name: string, stream: CompoundStream): Child => ({
  name,
  size: stream.size,
  open: async () => stream.open(),
});

/** Outlook often keeps the formatted body only in this form, with any HTML wrapped inside it. */
function rtfBody(name: string, stream: CompoundStream, { budget }: Context): Child {
  const open: Child['open'] = async () => {
    if (stream.size > MAX_PACKED_RTF_BYTES)
      return { code: 'limit', limit: `${formatSize(MAX_PACKED_RTF_BYTES)} of packed RTF` };
    const packed = await stream.open().read(0, stream.size);
    // The library would read on for as long as the header says, past the end.
    const isSound =
      PACKED_RTF.test(asText(packed.subarray(8, 16))) &&
      viewOf(packed).getUint32(0, true) <= packed.length;
    if (!isSound) return { code: 'damaged', cause: 'its packed data is faulty' };
    const bytes = Uint8Array.from(decompressRTF([...packed]));
    return budget.admit(bytes.length) ?? childOf(name, bytes).open();
  };
  return { name, size: stream.size, open };
}

async function bodyParts(
  message: CompoundStorage,
  folder: string,
  context: Context,
): Promise<Part[]> {
  const [html, rtf] = [ID.html, ID.packedRtf].map((id) => streamOf(message, id, BINARY));
  const [htmlName, textName] = [`${folder}message.html`, `${folder}message.txt`];
  return [
    ...(html
      ? [streamChild(htmlName, html)]
      : bodyChild(htmlName, await textOf(message, [ID.html], MAX_BODY_BYTES))),
    ...(rtf && !html ? [rtfBody(`${folder}message.rtf`, rtf, context)] : []),
    ...bodyChild(textName, await textOf(message, [ID.text], MAX_BODY_BYTES)),
  ];
}

const attachmentsOf = ({ children }: CompoundStorage): CompoundStorage[] =>
  children.filter((entry) => entry.kind === 'storage').filter(({ name }) => ATTACHMENT.test(name));

async function attachmentParts(
  attachment: CompoundStorage,
  path: string,
  context: Context,
): Promise<Part[]> {
  const content = streamOf(attachment, ID.content, BINARY);
  if (content)
    return [
      streamChild(path, content),
      ...envelopeGaps(path, await textOf(attachment, ID.mimeType)),
    ];
  const inner = entryNamed(attachment, `__substg1.0_${ID.content}${OBJECT}`);
  if (inner?.kind !== 'storage')
    return [{ code: 'mail-envelope', name: path, type: 'A link to a file elsewhere' }];
  if (entryNamed(inner, PROPERTIES)) return messageParts(inner, `${path}/`, context);
  const streams = inner.children.filter((entry) => entry.kind === 'stream');
  return [
    ...streams.map((stream) => streamChild(`${path}/${attachmentName(stream.name)}`, stream)),
    { code: 'mail-envelope', name: path, type: 'An embedded object (OLE)' },
  ];
}

/** A forwarded message is no file of its own, so its parts are listed under its name. */
async function messageParts(
  message: CompoundStorage,
  folder: string,
  context: Context,
): Promise<Part[]> {
  const parts: Part[][] = [];
  for (const [index, attachment] of attachmentsOf(message).entries()) {
    const name = attachmentName(
      (await textOf(attachment, ID.fileName).catch(() => '')) || `attachment ${index + 1}`,
    );
    parts.push(await attachmentParts(attachment, folder + name, context));
  }
  return [...parts.flat(), ...(await bodyParts(message, folder, context))];
}

export const msg: Format = {
  async recognise({ name, source, head }) {
    if (!isCompoundFile(head)) return null;
    const isMail =
      /^(msg|oft)$/.test(extensionOf(name)) || (await rootClassId(source)) === MESSAGE_CLASS;
    return isMail ? { format: 'msg', type: 'Outlook e-mail', role: 'mail' } : null;
  },

  async read({ source }, context) {
    const { root, end, missingBytes, unlisted } = await readCompoundFile(source);
    if (!entryNamed(root, PROPERTIES))
      return { gaps: [{ code: 'unsupported', type: 'Compound file' }] };
    const [name, address] = [
      await textOf(root, ID.senderName),
      await textOf(root, ID.senderAddress),
    ];
    const fields = {
      from: name && address && name !== address ? `${name} <${address}>` : name || address,
      replyTo: await textOf(root, ID.replyTo),
      to: await textOf(root, ID.to),
      subject: await textOf(root, ID.subject),
      date: await sentTime(root),
    };
    const appended = { offset: end, size: source.size - end };
    return messageReading(fields, attachmentsOf(root).length, [
      ...(await messageParts(root, '', context)),
      ...unlisted.map((stream) => streamChild(`unlisted ${attachmentName(stream.name)}`, stream)),
      ...(appended.size > 0 ? [childAt(`appended at ${formatHex(end)}`, source, appended)] : []),
      ...(missingBytes > 0 ? [{ code: 'truncated', missingBytes } as const] : []),
    ]);
  },
};
