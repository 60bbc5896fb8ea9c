// winmail.dat, in which Outlook sends a message's attachments and formatted body ([MS-OXTNEF]).
import { memorySource, type ByteSource } from '../../bytes/byte-source.ts';
import { magic, startsWith, wideText } from '../../bytes/bytes.ts';
import { decoderFor, WESTERN } from '../../bytes/code-page.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { damageOnly } from '../../bytes/damage.ts';
import type { Format, Part } from '../format.ts';
import { MAX_MIME_PARTS } from './limits.ts';
import {
  attachmentName,
  attachmentParts,
  readWholeMail,
  TOO_MANY_PARTS,
  unnamedAttachment,
} from './message.ts';
import { bodyParts } from './outlook-body.ts';
import { ID, TYPE } from './outlook-properties.ts';

const SIGNATURE = magic('\x78\x9f\x3e\x22');
const HEADER_BYTES = 6;
const ATTRIBUTE = {
  text: 0x800c,
  content: 0x800f,
  title: 0x8010,
  startsAttachment: 0x9002,
  messageProperties: 0x9003,
  attachmentProperties: 0x9005,
  codePage: 0x9007,
};
const [IS_LIST, FIRST_NAMED_ID, GUID_BYTES] = [0x1000, 0x8000, 16];
const SIZED_TYPES = [TYPE.object, TYPE.narrowText, TYPE.wideText, TYPE.binary];
/** By type. Values of any other type take four bytes. */
const FIXED_BYTES: Partial<Record<number, number>> = {
  5: 8,
  6: 8,
  7: 8,
  0x14: 8,
  0x40: 8,
  0x48: 16,
};

type Properties = Map<number, { type: number; bytes: Uint8Array }>;

interface TnefMessage {
  codePage: number;
  message: Properties;
  attachments: Properties[];
}

function sizedValue(fields: Cursor): Uint8Array {
  const bytes = fields.bytes(fields.uint32());
  fields.upTo(-bytes.length & 3);
  return bytes;
}

function readProperties(fields: Cursor, into: Properties): void {
  for (let count = fields.uint32(); count > 0; count--) {
    const [listedType, id] = [fields.uint16(), fields.uint16()];
    const type = listedType & ~IS_LIST;
    if (id >= FIRST_NAMED_ID) {
      fields.skip(GUID_BYTES);
      if (fields.uint32() === 0) fields.skip(4);
      else sizedValue(fields);
    }
    const isSized = SIZED_TYPES.includes(type);
    for (let values = isSized || listedType & IS_LIST ? fields.uint32() : 1; values > 0; values--) {
      const bytes = isSized ? sizedValue(fields) : fields.bytes(FIXED_BYTES[type] ?? 4);
      into.set(id, { type, bytes: type === TYPE.object ? bytes.subarray(GUID_BYTES) : bytes });
    }
  }
}

/** Fills `parsed` as it goes, so that damage loses nothing that came before it. */
function readAttributes(fields: Cursor, parsed: TnefMessage): void {
  const { message, attachments } = parsed;
  // Some servers add a line end.
  while (fields.left > 2 && attachments.length <= MAX_MIME_PARTS) {
    fields.skip(1);
    const [id, bytes] = [fields.uint32() & 0xffff, fields.bytes(fields.uint32())];
    fields.skip(2);
    const isSecondContent = id === ATTRIBUTE.content && attachments.at(-1)?.has(ATTRIBUTE.content);
    if (id === ATTRIBUTE.startsAttachment || isSecondContent) attachments.push(new Map());
    const attachment = (): Properties => attachments.at(-1) ?? (attachments[0] = new Map());
    if (id === ATTRIBUTE.codePage) parsed.codePage = new Cursor(bytes).uint32();
    else if (id === ATTRIBUTE.text) message.set(ID.text, { type: TYPE.narrowText, bytes });
    else if (id === ATTRIBUTE.messageProperties) readProperties(new Cursor(bytes), message);
    else if (id === ATTRIBUTE.attachmentProperties) readProperties(new Cursor(bytes), attachment());
    else if (id === ATTRIBUTE.title)
      attachment().set(ID.fileName[1], { type: TYPE.narrowText, bytes });
    else if (id === ATTRIBUTE.content) attachment().set(id, { type: TYPE.binary, bytes });
  }
}

async function* partsOf(bytes: Uint8Array): AsyncGenerator<Part> {
  const parsed: TnefMessage = { codePage: WESTERN, message: new Map(), attachments: [] };
  try {
    readAttributes(new Cursor(bytes, HEADER_BYTES), parsed);
  } catch (error) {
    yield { code: 'damaged', fault: damageOnly(error).fault, part: 'part' };
  }
  const { codePage, message, attachments } = parsed;
  const sourceOf = (from: Properties, id: number): ByteSource | undefined =>
    from.has(id) ? memorySource(from.get(id)!.bytes) : undefined;
  const textOf = (from: Properties, ids: number[]): string => {
    const found = ids.map((id) => from.get(id)).find(Boolean);
    const decode = found?.type === TYPE.wideText ? wideText : decoderFor(codePage);
    return found ? decode(found.bytes).replaceAll('\0', '') : '';
  };
  for (const [index, attachment] of attachments.slice(0, MAX_MIME_PARTS).entries()) {
    const type = textOf(attachment, ID.mimeType);
    const name = attachmentName(textOf(attachment, ID.fileName) || unnamedAttachment(index, type));
    const contents = [ID.content, ATTRIBUTE.content].flatMap(
      (id) => sourceOf(attachment, id) ?? [],
    );
    for (const content of contents) yield* attachmentParts(name, type, content);
    if (contents.length === 0) yield { code: 'mail-envelope', name, envelope: 'link' };
  }
  if (attachments.length > MAX_MIME_PARTS) yield TOO_MANY_PARTS;
  const [html, packedRtf] = [ID.html, ID.packedRtf].map((id) => sourceOf(message, id));
  yield* bodyParts({ html, packedRtf, text: textOf(message, [ID.text]) });
}

export const tnef: Format = {
  recognise: ({ head }) =>
    startsWith(head, SIGNATURE)
      ? { format: 'tnef', type: 'Outlook attachments (winmail.dat)', role: 'mail' }
      : null,

  read: ({ source }, context) =>
    readWholeMail(source, context, async (bytes) => ({
      findings: [{ code: 'container' }],
      parts: partsOf(bytes),
    })),
};
