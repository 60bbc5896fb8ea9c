// Who an Outlook message claims to be from and to, and when it was sent.
import { wideText } from '../../bytes/bytes.ts';
import { decoderFor } from '../../bytes/code-page.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { DamageError } from '../../bytes/damage.ts';
import { KIB } from '../../common/sizes.ts';
import { domainOf } from './headers.ts';
import { describeAddress, type MailFields } from './message.ts';
import { fieldsOfHeaders } from './mime.ts';
import type { MsgStorage } from './msg-storage.ts';
import { ID, TYPE } from './outlook-properties.ts';

const MS_FROM_1601_TO_1970 = 11_644_473_600_000;
const MAX_HEADER_BYTES = 256 * KIB;
/** In a recipient's entry: flags, the kind's id and a version come before its own flags and texts. */
const ENTRY = { flagsAt: 22, textsAt: 24, isWide: 0x8000 };

/** Each entry holds a name, the kind of its address and the address ([MS-OXCDATA] 2.2.5.1). */
async function replyAddresses(message: MsgStorage): Promise<string[]> {
  const bytes = await message.bytes(ID.replyToEntries)?.read(0, MAX_HEADER_BYTES);
  const addresses: string[] = [];
  for (const list = new Cursor(bytes ?? new Uint8Array(), 8); list.left > 4;) {
    const entry = list.bytes(list.uint32());
    list.upTo(-entry.length & 3);
    const isWide = new Cursor(entry, ENTRY.flagsAt).uint16() & ENTRY.isWide;
    const texts = (isWide ? wideText : decoderFor(message.codePage))(entry.subarray(ENTRY.textsAt));
    const [name, kind, address] = texts.split('\0');
    if (kind === 'SMTP') addresses.push(describeAddress(name, address));
  }
  return addresses;
}

export async function fieldsOf(message: MsgStorage): Promise<MailFields> {
  const headers = await fieldsOfHeaders(await message.text([ID.internetHeaders], MAX_HEADER_BYTES));
  const addresses = await Promise.all(ID.senderAddress.map((id) => message.text([id])));
  const [name, address] = [
    await message.text(ID.senderName),
    addresses.find((it) => it.includes('@')),
  ];
  const replyTo = await replyAddresses(message).catch((error): string[] => {
    if (error instanceof DamageError) return [];
    throw error;
  });
  const sent = message.number(ID.sentTime, TYPE.time);
  // The server checked the sender in the headers, who need not be the one that Outlook shows.
  const isSameSender = !address || domainOf(address) === domainOf(headers.from);
  return {
    ...headers,
    authentication: isSameSender ? headers.authentication : undefined,
    from: address ? describeAddress(name, address) : headers.from || name,
    replyTo: replyTo.join(', ') || headers.replyTo || (await message.text(ID.replyToNames)),
    to: headers.to || (await message.text(ID.to)),
    subject: await message.text(ID.subject),
    date: sent ? new Date(Number(sent / 10_000n) - MS_FROM_1601_TO_1970).toISOString() : '',
  };
}
