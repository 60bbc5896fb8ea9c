// Small inert e-mails.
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

/** One for each parser, for the fuzzer and the privacy test. */
export const MAIL_FIXTURES: Record<string, () => Uint8Array> = {
  'mail.eml': () => buildEml({ 'tool.exe': archiveFixture('tool.exe') }),
  'mail.msg': () => buildCompoundFile(outlookMessage({ 'tool.exe': archiveFixture('tool.exe') })),
};
