// An exercise for a class: ten files to hand out, a worksheet, its key and the speaker's notes.
import { unzipSync } from 'fflate';
import type { JSX, ReactNode } from 'react';
import { EXERCISE, EXERCISE_NAME } from '../../../samples/exercise-key.ts';
import { LEVEL_NAMES } from '../../../verdict/wording/levels.ts';
import { saveFile } from '../../browser/save-file.ts';
import { openFiles } from '../../state/open-files.ts';
import { useStore } from '../../state/store.ts';
import { Notes } from '../ui/Notes.tsx';
import { guess, tourMemory } from './position.ts';
import { Slide } from './Slide.tsx';
import type { Tour } from './tour.ts';
import { useExercise } from './use-samples.ts';
import './handout.css';

const FILES = Object.entries(EXERCISE);

// prettier-ignore
const NOTES: [minutes: string, title: string, text: string][] = [
  ['Before', 'Prepare', 'Open Bytelens on each computer, and wait for “Ready for offline use”. Print one worksheet for each pair. Have each pair choose “Check the ten files here” when the time comes, because a virus scanner or a mail filter may remove the zip.'],
  ['0–3', 'Ask', 'Who has opened an attachment this week, and how did they know that it was safe? Say that all of today’s files are harmless copies of real tricks.'],
  ['3–10', 'Show', 'Play the tour “Is this invoice safe?”, as far as the step “Paste”. Let the room vote before each answer.'],
  ['10–13', 'Guess', 'Each pair reads the ten stories, and marks the files that it would open. Nobody uses Bytelens yet.'],
  ['13–21', 'Check', 'Each pair checks the files, and writes down the verdict and one reason. Help anyone who reads only the colour to find the sentence under it.'],
  ['21–27', 'Compare', 'Go through the key. Ask which guess was wrong most often. Put 5 beside 7, and 3 beside 6: they look alike, and only the real address differs. For 9, ask what the class would need to know before running it.'],
  ['27–30', 'Agree', '“No signs” is not a guarantee, and “Not assessed” is not an all-clear. Ask each person to name one habit to change. End with whom to tell in your organisation, also after a click.'],
];

/** One by one, so that the list has a row for each line of the worksheet. */
async function openEach(zip: Blob): Promise<void> {
  const files = unzipSync(new Uint8Array(await zip.arrayBuffer()));
  openFiles(
    Object.entries(files).map(([path, bytes]) => ({ path, file: new Blob([bytes.slice()]) })),
  );
}

function Files(): JSX.Element {
  const { files: zip, problem } = useExercise();
  const controls = (
    <div className="actions">
      <button className="primary" disabled={!zip} onClick={() => void openEach(zip!.file)}>
        Check the ten files here
      </button>
      <button
        disabled={!zip}
        onClick={() => saveFile(EXERCISE_NAME, [zip!.file], 'application/zip')}
      >
        Save them as a zip
      </button>
      <Notes notes={problem ? [problem] : []} />
    </div>
  );
  const text = [
    'Some of these ten files are innocent, and some use a trick. Guess first, and then check each one with Bytelens.',
    'All ten are harmless. They were made in this page, and no address in them can exist. A virus scanner may still flag them.',
  ];
  return (
    <Slide title="Which would you open?" text={text} controls={controls}>
      <ul className="exercise-files">
        {FILES.map(([name]) => (
          <li key={name}>{name}</li>
        ))}
      </ul>
    </Slide>
  );
}

function Handout({
  title,
  columns,
  rows,
  children,
}: {
  title: string;
  columns: string[];
  rows: ReactNode[][];
  children: ReactNode;
}): JSX.Element {
  return (
    <article className="handout">
      <header>
        <h1>{title}</h1>
        <button onClick={() => print()}>Print</button>
      </header>
      <p>{children}</p>
      <div role="group" aria-label={title} tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </article>
  );
}

const withStory = (name: string, story: string): JSX.Element => (
  <>
    <strong>{name}</strong> {story}
  </>
);

const worksheet = (
  <Handout
    title="Worksheet: which would you open?"
    columns={['File', 'Would you open it?', 'Bytelens says', 'Why?']}
    rows={FILES.map(([name, { story }]) => [
      withStory(name, story),
      '☐\u00a0Yes ☐\u00a0No',
      '',
      '',
    ])}
  >
    Guess first. Then, in Bytelens, choose Tour, Exercise and “Check the ten files here”, and open
    each file’s report. Write down the verdict, and the reason in your own words.
  </Handout>
);

const key = (
  <Handout
    title="Answer key"
    columns={['File', 'Bytelens says', 'Why']}
    rows={FILES.map(([name, { level, why }]) => [<strong>{name}</strong>, LEVEL_NAMES[level], why])}
  >
    Three files are innocent, six use a trick, and one cannot be decided from the file alone.
  </Handout>
);

const KEY_STEP = 'Answer key';

/** One press too many must not show the answers to the room. */
function Key(): JSX.Element {
  if (KEY_STEP in useStore(tourMemory).guesses) return key;
  return (
    <Slide title="The answer key is next" text={['Fill in the worksheet first.']}>
      <button onClick={() => guess(KEY_STEP, null)}>Everyone has finished</button>
    </Slide>
  );
}

/** A handout can be longer than the screen, so a clicker scrolls it before it turns the page. */
function scrollOn(by: number): boolean {
  const before = scrollY;
  scrollBy({ top: by * 0.8 * innerHeight, behavior: 'instant' });
  return scrollY !== before;
}

const notes = (
  <Handout
    title="Speaker’s notes"
    columns={['Minutes', 'What to do']}
    rows={NOTES.map(([minutes, title, text]) => [minutes, withStory(title, text)])}
  >
    The lesson takes 30 minutes, with a projector and one computer for each pair.
  </Handout>
);

export const EXERCISE_TOUR: Tour = {
  title: 'Exercise',
  steps: [
    { name: 'Files', slide: <Files /> },
    { name: 'Worksheet', slide: worksheet, turn: scrollOn },
    { name: KEY_STEP, slide: <Key />, asks: true, turn: scrollOn },
    { name: 'Speaker’s notes', slide: notes, turn: scrollOn },
  ],
};
