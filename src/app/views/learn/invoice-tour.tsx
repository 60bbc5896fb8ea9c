// The tour "Is this invoice safe?": ten guesses about what an e-mail brings.
import type { JSX } from 'react';
import {
  ARCHIVED,
  FILE_NAMES,
  LYING_LINK,
  SUPPLIER,
  UPDATE_HOSTS,
  type InvoiceFile,
} from '../../../samples/invoice-story.ts';
import { useStore } from '../../state/store.ts';
import { LevelsInside, MailLevel, SignatureAlone, VerdictAndAddress } from './answers.tsx';
import { Ending } from './Ending.tsx';
import { FileTile, MailWindow, QrWindow, shownName, Window } from './exhibits.tsx';
import { hashOf, tourMemory } from './position.ts';
import { QuestionSlide, type Question } from './QuestionSlide.tsx';
import type { Tour } from './tour.ts';

const alone = (file: InvoiceFile): JSX.Element => (
  <Window title={FILE_NAMES.archive}>
    <FileTile file={file} />
  </Window>
);

const download = (file: keyof typeof UPDATE_HOSTS): JSX.Element => (
  <FileTile file={file}>
    <span>Signed: {SUPPLIER}</span>
    <span>
      Updates from: <code>{UPDATE_HOSTS[file]}</code>
    </span>
  </FileTile>
);

const QUESTIONS: Question[] = [
  {
    name: 'E-mail',
    file: 'mail',
    title: 'Is this invoice safe?',
    setting:
      'This e-mail seems to come from a supplier that you know, and it asks you to pay today. Would you open the attachment?',
    lesson:
      'Anyone can fake the sender’s name, and attackers often try to make you hurry. Bytelens extracted the files from the e-mail and its archive, without running any of them.',
    options: ['Yes, I know the sender', 'Yes, it is only documents', 'No, I would check first'],
    right: 2,
    exhibit: <MailWindow />,
    Answer: MailLevel,
  },
  {
    name: 'Archive',
    file: 'archive',
    title: 'Which one is just a document?',
    setting: 'The archive contains four files. This is how Windows would show them.',
    lesson:
      'Three of the four files can run code. An archive can contain anything, so Bytelens checks each file inside it separately.',
    options: ARCHIVED.map(shownName),
    right: ARCHIVED.indexOf('pdf'),
    exhibit: (
      <Window title={FILE_NAMES.archive}>
        {ARCHIVED.map((file) => (
          <FileTile key={file} file={file} />
        ))}
      </Window>
    ),
    Answer: LevelsInside,
  },
  {
    name: 'Name',
    file: 'program',
    title: 'What is “Invoice.pdf”?',
    setting:
      'This file has the name and the icon of a PDF. But for the real PDF, Windows did not show “.pdf” at all.',
    lesson: `The full name is ${FILE_NAMES.program}. Windows hides the last extension, and a program can choose any icon. A misleading name is reason enough not to open a file.`,
    options: ['A PDF with a flaw in it', 'A program', 'A link to a website'],
    right: 1,
    exhibit: alone('program'),
  },
  {
    name: 'Shortcut',
    file: 'shortcut',
    title: 'What can a shortcut do?',
    setting:
      '“Reminder” is a shortcut, like those on your desktop. The file is only a few hundred bytes long, which is much too small for a program.',
    lesson:
      'This shortcut uses a PDF icon, and gives PowerShell an encoded command to run. Bytelens decoded the command without running it.',
    options: ['Run any command', 'Only open a file that I have', 'Nothing, until I allow it'],
    right: 0,
    exhibit: alone('shortcut'),
    Answer: VerdictAndAddress,
  },
  {
    name: 'Macro',
    file: 'workbook',
    title: 'What does “Enable Content” do?',
    setting:
      '“Order” really is a spreadsheet. When you open it, you see an empty sheet and a yellow bar.',
    lesson:
      'A macro is a program inside a document, and this macro starts automatically. An invoice never needs a macro, so do not click “Enable Content”.',
    options: [
      'It shows the hidden figures',
      'It lets me edit the cells',
      'It runs the sender’s code',
    ],
    right: 2,
    exhibit: (
      <Window title={FILE_NAMES.workbook}>
        <p className="notice">
          Macros have been disabled. <strong>[Enable Content]</strong>
        </p>
        <FileTile file="workbook" />
      </Window>
    ),
  },
  {
    name: 'Link',
    file: 'reminder',
    title: 'Where does this link go?',
    setting:
      'A second e-mail has no attachment. It offers to let you pay on the supplier’s website.',
    lesson:
      'The words of a link can say anything. Point at a link to see its real address before you click, or type the site’s address yourself.',
    options: [
      'To the supplier, as it says',
      'I cannot tell from its words',
      'Nowhere, if I only click once',
    ],
    right: 1,
    exhibit: (
      <Window title="Inbox">
        <p>
          You can also pay online: <u className="false-link">{LYING_LINK.shown}</u>
        </p>
      </Window>
    ),
  },
  {
    name: 'QR code',
    file: 'qr',
    title: 'What is in this QR code?',
    setting: 'The invoice has a code to scan with your phone.',
    lesson:
      'A QR code is a link that you cannot read, and it opens on your phone, away from your mail filter. Read a site’s name from its end: this one is stranger.invalid.',
    options: ['A payment that my bank has checked', 'A link to PayPal', 'A link to any site'],
    right: 2,
    exhibit: <QrWindow />,
  },
  {
    name: 'Paste',
    file: 'command',
    title: 'What do these three keys do?',
    setting:
      'The payment page asks you to prove that you are human. It has already copied something for you.',
    lesson:
      'The keys open the Run box, paste a command and run it. No file is downloaded first, so the browser cannot warn you. No real website asks for this.',
    options: [
      'They run the site’s command on my computer',
      'They show that I have a keyboard',
      'They copy a code to the site',
    ],
    right: 0,
    exhibit: (
      <Window title="Verify that you are human">
        <ol>
          <li>Press the Windows key and R.</li>
          <li>Press Ctrl and V.</li>
          <li>Press Enter.</li>
        </ol>
      </Window>
    ),
  },
  {
    name: 'Signature',
    file: 'installer',
    title: 'What does this signature prove?',
    setting: `Next you are asked to install an invoice viewer. The installer’s digital signature is intact, and shows the name “${SUPPLIER}”.`,
    lesson:
      'We signed this file ourselves with a made-up name, so Bytelens shows “not verified”. Such a signature is no reason to trust a file. If a certificate authority had verified the name, Bytelens would say “Signed by … and unchanged. Is that who you expected?”',
    options: [`${SUPPLIER} made it`, 'It is unchanged since signing', 'It is harmless'],
    right: 1,
    exhibit: <Window title="Downloads">{download('installer')}</Window>,
    Answer: SignatureAlone,
  },
  {
    name: 'Tampering',
    file: 'tampered',
    title: 'One letter is different. What can detect that?',
    setting:
      'A second copy comes from another site, with the same size and the same signer. Can you spot the change?',
    lesson:
      'The letter “l” became the digit “1”, so updates would come from a stranger’s website. The malware model sees no difference, but any change to signed content makes the signature invalid. An attacker can sign the file again, but cannot use a verified name without its owner’s key.',
    options: ['Nothing: it is too small', 'The malware model', 'The signature'],
    right: 2,
    exhibit: (
      <Window title="Downloads">
        {download('installer')}
        {download('tampered')}
      </Window>
    ),
    Answer: VerdictAndAddress,
  },
];

function Score(): JSX.Element | false {
  const { guesses } = useStore(tourMemory);
  const tried = QUESTIONS.filter(({ name }) => typeof guesses[name] === 'number');
  const won = tried.filter(({ name, right }) => guesses[name] === right);
  return (
    tried.length > 0 && (
      <strong>
        You got {won.length} of {tried.length}.
      </strong>
    )
  );
}

const ending = (
  <Ending
    points={[
      ['Do not trust a sender, a file name or an icon.', 'Anyone can fake them.'],
      [
        'An invoice never needs to run code.',
        'Do not open a program or a shortcut, and do not click “Enable Content”.',
      ],
      [
        'Do not trust a link’s words or a QR code.',
        'Type the address yourself, and never paste a command because a page tells you to.',
      ],
      [
        'A signature does not show that a file is safe.',
        'A verified signature only shows who signed the file.',
      ],
      ['“No signs” is not a guarantee.', '“Not assessed” means that Bytelens cannot tell.'],
      ['If you are not sure, call the sender.', 'Use a phone number that you already know.'],
    ]}
    score={<Score />}
  >
    <a href={hashOf('exercise')}>Do the exercise</a>
    <a href={hashOf('papers')}>See how Bytelens reads a file</a>
  </Ending>
);

export const INVOICE_TOUR: Tour = {
  title: 'Is this invoice safe?',
  steps: [
    ...QUESTIONS.map((question) => ({
      name: question.name,
      asks: true,
      slide: <QuestionSlide {...question} />,
    })),
    { name: 'Remember', slide: ending },
  ],
};
