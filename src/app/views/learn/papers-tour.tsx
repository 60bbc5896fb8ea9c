// The papers' tour: from a file's bytes to its pictures, its family and its verdict.
import type { ComponentProps } from 'react';
import { FileMap } from '../pictures/FileMap.tsx';
import { Figures } from '../pictures/PicturesPanel.tsx';
import { VerdictPanel } from '../analyze/VerdictPanel.tsx';
import { demoState } from './demo.ts';
import { DemoSlide } from './DemoSlide.tsx';
import { Ending } from './Ending.tsx';
import { TrainingPictures, Predictions } from './Families.tsx';
import { hashOf, turnThrough } from './position.ts';
import { SaltingSlider } from './SaltingSlider.tsx';
import { Bytes, Network, SampleSlide } from './SampleSlide.tsx';
import type { Step, Tour } from './tour.ts';

const onSample = (
  name: string,
  { turn, ...props }: ComponentProps<typeof SampleSlide> & Pick<Step, 'turn'>,
): Step => ({
  name,
  turn,
  slide: <SampleSlide {...props} />,
});

const onDemo = (
  name: string,
  { turn, ...props }: ComponentProps<typeof DemoSlide> & Pick<Step, 'turn'>,
): Step => ({
  name,
  // Until the model is trained, the step has no control to move.
  turn: turn && ((by) => demoState.state.demo !== undefined && turn(by)),
  slide: <DemoSlide {...props} />,
});

const ending = (
  <Ending
    points={[
      [
        'A file can be judged without running it.',
        'The bytes, the header and the pictures show a lot.',
      ],
      [
        'A model recognises only the families that it was trained on.',
        'A file that gets no name can still be malware.',
      ],
      [
        'Unrelated files can look alike.',
        'Added data can change a picture, so the family never affects the verdict.',
      ],
      [
        'A signature detects changes that a picture does not show.',
        'You cannot see one changed byte, but it makes the signature invalid.',
      ],
      [
        '“No signs” is not a guarantee.',
        'Ask how often a check is wrong, and what was not checked.',
      ],
    ]}
  >
    <a href={hashOf('invoice')}>Play “Is this invoice safe?”</a>
    <a href="#lab">Teach Bytelens your own families</a>
  </Ending>
);

export const PAPERS_TOUR: Tour = {
  title: 'How it sees a file',
  steps: [
    onSample('Bytes', {
      title: 'A file is a row of numbers',
      text: [
        'Each number is a byte, from 0 to 255. Every Windows program starts with the two bytes that spell “MZ”.',
        'Next comes the header, which tells Windows how to load the program. Bytelens only reads these bytes, and never runs them.',
      ],
      isWide: true,
      Show: Bytes,
    }),
    onSample('Picture', {
      title: 'Each byte becomes a pixel',
      text: [
        '0 is black and 255 is white. Code looks like gravel, text like grey cloth, and compressed data like the snow on an old television.',
        'Programs that are made from the same parts show the same stripes.',
      ],
      Show: ({ report, pictures }) => (
        <FileMap report={report} pictures={pictures} kind="byteImage" />
      ),
    }),
    onSample('Hash', {
      title: 'Count the bytes, and forget their order',
      text: [
        'Each row shows how often every value appears in one part of the file: 0 on the left, 255 on the right. Brighter values are more common.',
        'Shifting or shuffling nearby bytes scrambles the picture, but hardly changes this histogram hash.',
      ],
      Show: ({ report, pictures }) => (
        <FileMap report={report} pictures={pictures} kind="histogramHash" />
      ),
    }),
    onSample('Texture', {
      title: 'A few numbers describe the texture',
      text: [
        'Tamura’s coarseness, contrast and directionality were designed to match how people see a texture.',
        'They are quick and easy to explain, but three numbers cannot tell many families apart.',
      ],
      Show: ({ report }) => <Figures report={report} />,
    }),
    onSample('Network', {
      title: 'Image networks look for a family',
      text: [
        'Neural networks that were built for photographs turn each picture into hundreds of numbers. Bytelens compares these numbers with those of known families. Orange shows where one network looked.',
        'These samples belong to no family, so the correct result is no name. Step 8 shows a match.',
      ],
      Show: Network,
    }),
    onSample('Verdict', {
      title: 'The verdict weighs all the evidence',
      text: [
        'Machine-learning models give the program a score. The signature, the file name, what the program can do and every file inside also count. The family does not affect the verdict.',
        'Bytelens can miss malware, and can raise false alarms. For example, the packed-looking sample is harmless, but is flagged. That is why each verdict says how reliable it is.',
      ],
      Show: ({ report }) => <VerdictPanel report={report} />,
      turn: turnThrough('sampleId', ['ordinary', 'packed', 'signed', 'tampered']),
    }),
    onDemo('Learn', {
      title: 'A family is learnt from examples',
      text: [
        'Each row is a family, and each square is a file. No two files are the same, but files in one family have similar stripes.',
        'A small model is trained on these pictures here, in this browser.',
      ],
      Show: TrainingPictures,
    }),
    onDemo('Name', {
      title: 'Then a new file gets its name',
      text: [
        'The model has never seen these files. Choose a file, and the model names the family whose pictures are most similar. Try all five files, because the model can be wrong.',
        'The Lab learns your own families from a folder of examples.',
      ],
      Show: Predictions,
      turn: turnThrough('newFile', [0, 1, 2, 3, 4]),
    }),
    onDemo('Salting', {
      title: 'What if two files are mixed?',
      text: [
        'Malware can be padded with pieces of other programs to confuse a network. This is called salting.',
        'Move the slider. Neither kind of picture is always better, and the model can even mistake a mixture for a third family.',
      ],
      Show: SaltingSlider,
      turn: turnThrough('saltPercent', [0, 25, 50, 75, 100]),
    }),
    { name: 'Remember', slide: ending },
  ],
};
