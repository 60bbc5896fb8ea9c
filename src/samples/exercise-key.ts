// The exercise's ten files, with what Bytelens says of each and what a class should notice.
import type { Level } from '../verdict/policy.ts';

export const EXERCISE_NAME = 'Bytelens exercise.zip';

export interface ExerciseAnswer {
  /** How the file is said to have arrived. */
  story: string;
  level: Level;
  /** What gives it away, or why it is innocent. */
  why: string;
}

// prettier-ignore
export const EXERCISE = {
  '01 Minutes.pdf': { level: 'no-signs',
    story: 'A colleague sends the minutes of a meeting.',
    why: 'It is an ordinary PDF, with no script and no attachment.' },
  '02 Invoice.pdf.exe': { level: 'suspicious',
    story: 'A supplier sends an invoice.',
    why: 'The name ends in .exe, so it is a program. Windows hides that ending.' },
  '03 Newsletter.eml': { level: 'no-signs',
    story: 'A garden shop sends its monthly news.',
    why: 'The mail server confirmed the sender, and the link goes to the sender’s own site.' },
  '04 Order.xlsm': { level: 'suspicious',
    story: 'A new customer sends an order.',
    why: 'A macro starts a program as soon as you click “Enable Content”.' },
  '05 Parking.png': { level: 'suspicious',
    story: 'A sticker on a parking meter offers payment by phone.',
    why: 'The address in the QR code starts like paypal.com, but the site is stranger.invalid. Read a name from its end.' },
  '06 Reminder.eml': { level: 'suspicious',
    story: 'A supplier offers a way to pay online.',
    why: 'The link shows supplies.invalid, but goes to stranger.invalid.' },
  '07 Menu.png': { level: 'no-signs',
    story: 'A café has this code on its tables.',
    why: 'The QR code goes to cafe.invalid, with no trick. A QR code is only a link, so ask whether you expected that site.' },
  '08 Scan.lnk': { level: 'malware-like',
    story: 'The office scanner seems to have sent a document.',
    why: 'It is a shortcut with a PDF’s icon, and gives PowerShell an encoded command.' },
  '09 Get-tool.ps1': { level: 'not-assessed',
    story: 'A tool’s own instructions offer this script.',
    why: 'It openly downloads a file. Honest installers and malware both do that, so it depends on whether you trust the site.' },
  '10 Fix-your-browser.txt': { level: 'malware-like',
    story: 'A website says that pasting this will prove that you are human.',
    why: 'The command hides its window, downloads code and runs it. No real website asks for this.' },
} satisfies Record<string, ExerciseAnswer>;
