// A step at which the audience guesses, and then sees the real analysis of the file.
import type { JSX, ReactNode } from 'react';
import type { InvoiceFile } from '../../../samples/invoice-story.ts';
import { openFiles } from '../../state/open-files.ts';
import { useStore } from '../../state/store.ts';
import { VerdictPanel } from '../analyze/VerdictPanel.tsx';
import { guess, tourMemory } from './position.ts';
import { Slide } from './Slide.tsx';
import { useInvoiceFiles } from './use-samples.ts';
import { useScan, type Scanned } from './use-scan.ts';

export interface Question {
  name: string;
  file: InvoiceFile;
  title: string;
  /** Before the answer, and after it. */
  setting: string;
  lesson: string;
  options: string[];
  /** An index into `options`. */
  right: number;
  /** The file as the recipient sees it. */
  exhibit: ReactNode;
  /** What the analysis found. The verdict, unless given. */
  Answer?(scanned: Scanned): JSX.Element;
}

function Verdict({ report }: Scanned): JSX.Element {
  return <VerdictPanel report={report} />;
}

function Options({ name, options, right }: Question): JSX.Element {
  const guessed = useStore(tourMemory).guesses[name];
  const isOver = guessed !== undefined;
  const markOf = (option: number): string => {
    if (option === right) return option === guessed ? '✓ You got it' : '✓ The answer';
    return option === guessed ? '✗ Your guess' : '';
  };
  return (
    <div className="options" role="group" aria-label="Your guess">
      {options.map((text, option) => (
        // Not disabled, which would take the focus and the clicker's keys away.
        <button
          key={text}
          aria-disabled={isOver}
          data-right={isOver ? option === right : undefined}
          onClick={() => guess(name, option)}
        >
          {text} {isOver && <strong>{markOf(option)}</strong>}
        </button>
      ))}
    </div>
  );
}

export function QuestionSlide(question: Question): JSX.Element {
  const { name, file, title, setting, lesson, exhibit, Answer = Verdict } = question;
  const { files, problem } = useInvoiceFiles();
  const picked = files?.[file];
  // The scan starts while the audience is guessing.
  const scanned = useScan(picked);
  const isOver = name in useStore(tourMemory).guesses;
  const isReady = picked && scanned && !scanned.report.verdict.provisional;
  return (
    <Slide title={title} text={[isOver ? lesson : setting]} controls={<Options {...question} />}>
      {!isOver && exhibit}
      <div aria-live="polite">
        {isOver && !isReady && <p>{problem ?? 'Checking the file…'}</p>}
        {isOver && isReady && (
          <>
            {scanned.report.error ? <Verdict {...scanned} /> : <Answer {...scanned} />}
            <p className="muted provenance">
              Bytelens has just checked this harmless sample.{' '}
              <button className="link" onClick={() => openFiles([picked])}>
                Open its whole report
              </button>
            </p>
          </>
        )}
      </div>
    </Slide>
  );
}
