// Small inert e-mails.
import { magic } from '../bytes/bytes.ts';
import { buildMail } from '../samples/mail.ts';
import { ascii, concat, words } from '../samples/writer/build-pe.ts';
import { archiveFixture } from './archives.ts';
import { buildCompoundFile, type CompoundContents } from './build-compound-file.ts';
import { utf16 } from './stubs.ts';

type Files = Record<string, Uint8Array>;

export function buildEml(attachments: Files, html = '<p>See the attachment.</p>'): Uint8Array {
  return buildMail({
    from: '=?utf-8?q?B=C3=BCro?= <accounts@sender.invalid>',
    to: 'you@recipient.invalid',
    subject: 'Invoice 42',
    bodyType: 'text/html',
    body: html,
    attachments,
  });
}

/** The storage of an Outlook message. A nested record is a forwarded message. */
export function outlookMessage(attachments: CompoundContents): CompoundContents {
  const storages = Object.entries(attachments).map(([name, content], i) => [
    `__attach_version1.0_#0000000${i}`,
    {
      '__substg1.0_3707001F': utf16(name),
      [`__substg1.0_3701${content instanceof Uint8Array ? '0102' : '000D'}`]: content,
    },
  ]);
  const sentTime = concat(words(4, [0x00390040, 0]), words(8, [132223104000000000n]));
  return {
    '__properties_version1.0': concat(new Uint8Array(32), sentTime),
    '__substg1.0_0037001F': utf16('Invoice 42'),
    '__substg1.0_0C1A001F': utf16('Büro'),
    '__substg1.0_5D01001E': ascii('accounts@sender.invalid\0'),
    '__substg1.0_1000001F': utf16('See the attachment.'),
    ...Object.fromEntries(storages),
  };
}

/** winmail.dat. Its checksums are left at zero. */
export function buildTnef(attachments: Files): Uint8Array {
  const attribute = (id: number, data: Uint8Array): Uint8Array =>
    concat(Uint8Array.of(2), words(4, [id, data.length]), data, new Uint8Array(2));
  const attributes = Object.entries(attachments).flatMap(([name, content]) => {
    const text = utf16(`${name}\0`);
    const longName = concat(
      words(4, [1, 0x3707001f, 1, text.length]),
      text,
      new Uint8Array(-text.length & 3),
    );
    return [
      attribute(0x69002, new Uint8Array(14)),
      attribute(0x18010, ascii('SHORT~1.DAT\0')),
      attribute(0x6800f, content),
      attribute(0x69005, longName),
    ];
  });
  return concat(words(4, [0x223e9f78]), new Uint8Array(2), ...attributes);
}

/** PKCS #7's signed data around the content, with no signer. */
export function buildSignedEnvelope(content: Uint8Array): Uint8Array {
  const element = (tag: number, ...inner: Uint8Array[]): Uint8Array => {
    const body = concat(...inner);
    return concat(Uint8Array.of(tag, 0x84), words(4, [body.length]).reverse(), body);
  };
  const type = (last: number): Uint8Array =>
    concat(magic('\x06\x09*\x86H\x86\xf7\r\x01\x07'), Uint8Array.of(last));
  const signed = element(0x30, type(1), element(0xa0, element(4, content)));
  return element(0x30, type(2), element(0xa0, element(0x30, magic('\x02\x01\x01\x31\0'), signed)));
}

/** One for each parser, for the fuzzer and the privacy test. */
export const MAIL_FIXTURES: Record<string, () => Uint8Array> = {
  'mail.eml': () => buildEml({ 'tool.exe': archiveFixture('tool.exe') }),
  'winmail.dat': () => buildTnef({ 'tool.exe': archiveFixture('tool.exe') }),
  'smime.p7m': () => buildSignedEnvelope(buildEml({})),
  'mail.msg': () => buildCompoundFile(outlookMessage({ 'tool.exe': archiveFixture('tool.exe') })),
};
