// The tour "Is this invoice safe?": seven guesses about the files that an e-mail brings.
import type { JSX } from 'react';
import {
  ARCHIVED,
  FILE_NAMES,
  SUPPLIER,
  UPDATE_HOSTS,
  type InvoiceFile,
} from '../../../samples/invoice-story.ts';
import { useStore } from '../../state/store.ts';
import { LevelsInside, MailLevel, VerdictAndAddress } from './answers.tsx';
import { Ending } from './Ending.tsx';
import { FileTile, MailWindow, shownName, Window } from './exhibits.tsx';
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
      'It comes from a supplier that you know, and it is in a hurry. Hands up: who would open the attachment?',
    lesson:
      'Anyone can type any sender, and hurry is part of the trick. Bytelens unpacked the e-mail and the archive in it, and ran nothing.',
    options: ['Yes, I know the sender', 'Yes, it is only documents', 'No, I would check first'],
    right: 2,
    exhibit: <MailWindow />,
    Answer: MailLevel,
  },
  {
    name: 'Archive',
    file: 'archive',
    title: 'Which one is just a document?',
    setting: 'The archive holds four files. This is how Windows would show them.',
    lesson:
      'Three of the four can run something. An archive is only a wrapper, so each file in it gets its own verdict.',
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
    setting: 'It has the name of a PDF, and the icon of one. The real PDF showed no “.pdf” at all.',
    lesson: `Its whole name is ${FILE_NAMES.program}. Windows hides the last part, and a program picks its own icon. The lie alone is reason to stop.`,
    options: ['A PDF with a flaw in it', 'A program', 'A link to a website'],
    right: 1,
    exhibit: alone('program'),
  },
  {
    name: 'Shortcut',
    file: 'shortcut',
    title: 'What can a shortcut do?',
    setting:
      '“Reminder” is a shortcut, like those on your desktop. It is a few hundred bytes long, far too small for a program.',
    lesson:
      'This one borrows a PDF’s icon, and hands PowerShell an encoded command. Bytelens decoded it without running it.',
    options: ['Run any command', 'Only open a file that I have', 'Nothing, until I allow it'],
    right: 0,
    exhibit: alone('shortcut'),
    Answer: VerdictAndAddress,
  },
  {
    name: 'Macro',
    file: 'workbook',
    title: 'What does “Enable Content” do?',
    setting: '“Order” really is a spreadsheet. It opens blank, under a yellow bar.',
    lesson:
      'A macro is a program inside a document, and this one starts by itself. No invoice needs one: leave that button alone.',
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
    name: 'Signature',
    file: 'installer',
    title: 'What does this signature prove?',
    setting: `Next you are asked to install an invoice viewer. Its signature is intact, and says “${SUPPLIER}”.`,
    lesson:
      'We made this one ourselves, in a name that we made up, so it is “not verified”: no reason to trust it. Had an authority vouched for the name, Bytelens would say “Signed by … and unchanged”, and ask if that is who you expected.',
    options: [`${SUPPLIER} made it`, 'It is unchanged since signing', 'It is harmless'],
    right: 1,
    exhibit: <Window title="Downloads">{download('installer')}</Window>,
  },
  {
    name: 'Tampering',
    file: 'tampered',
    title: 'One letter differs. What notices?',
    setting:
      'A second copy comes from another site, with the same size and the same signer. Can you spot the change?',
    lesson:
      'An “l” became a “1”, so its updates would come from a stranger. To a model it looks the same, but any change to what was signed breaks the signature. A forger can sign it afresh, but not in a verified name without that owner’s key.',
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
      ['A sender, a name and an icon are only claims.', 'Anyone can write them.'],
      ['An invoice never needs to run.', 'No program, no shortcut, no “Enable Content”.'],
      ['A signature says who, not whether it is safe.', 'And only a verified one says who.'],
      ['“No signs” is no promise.', 'And “Not assessed” means that nobody knows yet.'],
      ['In doubt, ring the sender.', 'Use a number that you already had.'],
    ]}
    score={<Score />}
  >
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
