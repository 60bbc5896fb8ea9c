// Writes an e-mail as an .eml file, for the tour and for tests.
import { toBase64 } from '@exodus/bytes/base64.js';
import { ascii } from './writer/build-pe.ts';

export interface MailSpec {
  from: string;
  to: string;
  subject: string;
  bodyType: 'text/plain' | 'text/html';
  body: string;
  attachments: Record<string, Uint8Array>;
}

export function buildMail({
  from,
  to,
  subject,
  bodyType,
  body,
  attachments,
}: MailSpec): Uint8Array {
  const parts = Object.entries(attachments).flatMap(([name, bytes]) => [
    '--next',
    `Content-Disposition: attachment; filename="${name}"`,
    'Content-Type: application/octet-stream',
    'Content-Transfer-Encoding: base64',
    '',
    ...(toBase64(bytes).match(/.{1,76}/g) ?? ['']),
  ]);
  const lines = [
    `From: ${from}`,
    `To: ${to}`,
    `Subject: ${subject}`,
    'MIME-Version: 1.0',
    'Content-Type: multipart/mixed; boundary=next',
    '',
    ...['--next', `Content-Type: ${bodyType}`, '', body],
    ...parts,
    '--next--',
  ];
  return ascii(lines.join('\r\n'));
}
