// E-mail as Outlook saves it: a compound file with a stream for each property ([MS-OXMSG]).
import { memorySource } from '../../bytes/byte-source.ts';
import { WESTERN } from '../../bytes/code-page.ts';
import {
  entryNamed,
  isCompoundFile,
  readCompoundFile,
  rootClassId,
  type CompoundStorage,
  type CompoundStream,
} from '../../bytes/compound-file.ts';
import { formatHex } from '../../common/format.ts';
import { childAt } from '../child.ts';
import type { Child, Format, Part } from '../format.ts';
import { extensionOf } from '../names.ts';
import { MAX_BODY_BYTES } from './limits.ts';
import { attachmentName, attachmentParts, messageReading, unnamedAttachment } from './message.ts';
import { fieldsOf } from './msg-fields.ts';
import { MsgStorage, PROPERTY_TABLE, TABLE_HEAD_BYTES } from './msg-storage.ts';
import { bodyParts, type OutlookBody } from './outlook-body.ts';
import { ID } from './outlook-properties.ts';

const MESSAGE_CLASS = '00020d0b-0000-0000-c000-000000000046';
const ATTACHMENT = /^__attach_version1\.0_/i;

const streamChild = (name: string, stream: CompoundStream): Child => ({
  name,
  size: stream.size,
  open: async () => stream.open(),
});

const attachmentsOf = ({ children }: CompoundStorage): CompoundStorage[] =>
  children.filter((entry) => entry.kind === 'storage').filter(({ name }) => ATTACHMENT.test(name));

async function bodyOf(message: MsgStorage): Promise<OutlookBody> {
  const htmlText = await message.text([ID.html], MAX_BODY_BYTES);
  return {
    html:
      message.bytes(ID.html) ??
      (htmlText ? memorySource(new TextEncoder().encode(htmlText)) : undefined),
    packedRtf: message.bytes(ID.packedRtf),
    text: await message.text([ID.text], MAX_BODY_BYTES),
  };
}

async function* partsOfAttachment(
  attachment: MsgStorage,
  folder: string,
  index: number,
): AsyncGenerator<Part> {
  const [name, type] = await Promise.all(
    [ID.fileName, ID.mimeType].map((ids) => attachment.text(ids).catch(() => '')),
  );
  const path = folder + attachmentName(name || unnamedAttachment(index, type));
  const [content, inner] = [attachment.bytes(ID.content), attachment.object(ID.content)];
  if (content) yield* attachmentParts(path, type, content);
  else if (!inner) yield { code: 'mail-envelope', name: path, envelope: 'link' };
  else if (entryNamed(inner, PROPERTY_TABLE)) {
    const forwarded = await MsgStorage.read(inner, TABLE_HEAD_BYTES.forwarded, attachment.codePage);
    yield* messageParts(forwarded, `${path}/`);
  } else {
    for (const stream of inner.children.filter((entry) => entry.kind === 'stream')) {
      yield streamChild(`${path}/${attachmentName(stream.name)}`, stream);
    }
    yield { code: 'mail-envelope', name: path, envelope: 'ole-object' };
  }
}

/** A forwarded message is no file of its own, so its parts are listed under its name. */
async function* messageParts(message: MsgStorage, folder: string): AsyncGenerator<Part> {
  for (const [index, storage] of attachmentsOf(message.storage).entries()) {
    const attachment = await MsgStorage.read(
      storage,
      TABLE_HEAD_BYTES.attachment,
      message.codePage,
    );
    yield* partsOfAttachment(attachment, folder, index);
  }
  yield* bodyParts(await bodyOf(message), folder);
}

export const msg: Format = {
  async recognise({ name, source, head }) {
    if (!isCompoundFile(head)) return null;
    const isMail =
      /^(msg|oft)$/.test(extensionOf(name)) || (await rootClassId(source)) === MESSAGE_CLASS;
    return isMail ? { format: 'msg', type: 'Outlook e-mail', role: 'mail' } : null;
  },

  async read({ source }) {
    const { root, end, missingBytes, unlisted } = await readCompoundFile(source);
    if (!entryNamed(root, PROPERTY_TABLE))
      return { gaps: [{ code: 'unsupported', type: 'Compound file' }] };
    const message = await MsgStorage.read(root, TABLE_HEAD_BYTES.message, WESTERN);
    async function* parts(): AsyncGenerator<Part> {
      if (missingBytes > 0) yield { code: 'truncated', missingBytes };
      yield* messageParts(message, '');
      for (const stream of unlisted)
        yield streamChild(`unlisted ${attachmentName(stream.name)}`, stream);
      const appended = { offset: end, size: source.size - end };
      if (appended.size > 0) yield childAt(`appended at ${formatHex(end)}`, source, appended);
    }
    const texts = await Promise.all(
      [ID.text, ID.html].map((id) => message.text([id], MAX_BODY_BYTES).catch(() => '')),
    );
    return messageReading(await fieldsOf(message), attachmentsOf(root).length, parts(), texts);
  },
};
