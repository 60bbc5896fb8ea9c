// The exercise's files. They show real tricks, but do nothing, and no address in them can exist.
import { zipSync } from 'fflate';
import type { EXERCISE } from './exercise-key.ts';
import { ZIP_TIME } from './installer.ts';
import { MAIL } from './invoice-story.ts';
import { buildLures, buildMailedFiles } from './invoice.ts';
import { buildMail } from './mail.ts';
import { qrPng } from './qr-picture.ts';
import { ascii, concat } from './writer/build-pe.ts';

const newsletter = (): Uint8Array =>
  concat(
    ascii('Authentication-Results: mail.office.invalid; dmarc=pass header.from=garden.invalid\r\n'),
    buildMail({
      from: 'Garden Shop <news@garden.invalid>',
      to: MAIL.to,
      subject: 'The roses are here',
      bodyType: 'text/html',
      body: '<p>See them at <a href="https://garden.invalid/roses">https://garden.invalid/roses</a>',
      attachments: {},
    }),
  );

export function buildExercise(): Uint8Array {
  const [{ pdf, program, workbook, shortcut }, { reminder, qr, command }] = [
    buildMailedFiles(),
    buildLures(),
  ];
  const files: Record<keyof typeof EXERCISE, Uint8Array> = {
    '01 Minutes.pdf': pdf,
    '02 Invoice.pdf.exe': program,
    '03 Newsletter.eml': newsletter(),
    '04 Order.xlsm': workbook,
    '05 Parking.png': qr,
    '06 Reminder.eml': reminder,
    '07 Menu.png': qrPng('https://cafe.invalid/menu'),
    '08 Scan.lnk': shortcut,
    '09 Get-tool.ps1': ascii(
      'Invoke-WebRequest https://tool.invalid/tool.zip -OutFile tool.zip\r\n',
    ),
    '10 Fix-your-browser.txt': command,
  };
  return zipSync(files, { mtime: ZIP_TIME });
}
