// The papers' tour: from a file's bytes to its pictures, its family and its verdict.
import type { ComponentProps } from 'react';
import { FileMap } from '../analyze/FileMap.tsx';
import { Figures } from '../analyze/PicturesPanel.tsx';
import { VerdictPanel } from '../analyze/VerdictPanel.tsx';
import { DemoSlide } from './DemoSlide.tsx';
import { Ending } from './Ending.tsx';
import { Learnt, Named } from './Families.tsx';
import { hashOf } from './position.ts';
import { SaltingSlider } from './SaltingSlider.tsx';
import { Bytes, Network, SampleSlide } from './SampleSlide.tsx';
import type { Step, Tour } from './tour.ts';

const onSample = (name: string, props: ComponentProps<typeof SampleSlide>): Step => ({
  name,
  slide: <SampleSlide {...props} />,
});

const onDemo = (name: string, props: ComponentProps<typeof DemoSlide>): Step => ({
  name,
  slide: <DemoSlide {...props} />,
});

const ending = (
  <Ending
    points={[
      ['A file can be judged without running it.', 'Its bytes, header and pictures say a lot.'],
      ['A model names only what it was taught.', 'Getting no name proves nothing.'],
      ['Looking alike is not being alike.', 'Padding can sway a picture, so a family has no vote.'],
      [
        'A signature sees what a picture cannot.',
        'One changed byte fools the eye, but breaks a signature.',
      ],
      ['“No signs” is no promise.', 'Ask how often a check errs, and what it did not examine.'],
    ]}
  >
    <a href={hashOf('invoice')}>Play “Is this invoice safe?”</a>
    <a href="#lab">Teach it your own families</a>
  </Ending>
);

export const PAPERS_TOUR: Tour = {
  title: 'How it sees a file',
  steps: [
    onSample('Bytes', {
      title: 'A file is a row of numbers',
      text: [
        'Each is a byte, from 0 to 255. Every Windows program starts with the two that spell “MZ”.',
        'Then comes its header, which tells Windows how to load it. Bytelens only reads. Nothing is run.',
      ],
      isWide: true,
      Show: Bytes,
    }),
    onSample('Picture', {
      title: 'Each byte becomes a pixel',
      text: [
        '0 is black and 255 is white. Code looks like gravel, text like grey cloth, and compressed data like the snow on an old television.',
        'Programs made from the same parts have the same bands.',
      ],
      Show: ({ report, pictures }) => (
        <FileMap report={report} pictures={pictures} kind="byteImage" />
      ),
    }),
    onSample('Hash', {
      title: 'Count the bytes, and forget their order',
      text: [
        'Each row shows how often every value turns up in one part of the file: 0 on the left, 255 on the right. Brighter is commoner.',
        'Shifting or shuffling nearby bytes scrambles the picture, but hardly changes this histogram hash.',
      ],
      Show: ({ report, pictures }) => (
        <FileMap report={report} pictures={pictures} kind="histogramHash" />
      ),
    }),
    onSample('Texture', {
      title: 'A few numbers describe the grain',
      text: [
        'Tamura’s coarseness, contrast and directionality were designed to match how people see a texture.',
        'They are quick and easy to explain, but three numbers cannot tell many families apart.',
      ],
      Show: ({ report }) => <Figures report={report} />,
    }),
    onSample('Network', {
      title: 'Image networks look for a family',
      text: [
        'Networks built for photographs turn the pictures into hundreds of numbers, which are compared with those of known families. Orange shows where one of them looked.',
        'These samples belong to no family, so the honest answer is “none”. Step 8 shows a match.',
      ],
      Show: Network,
    }),
    onSample('Verdict', {
      title: 'The verdict weighs all the evidence',
      text: [
        'Models score the program. Its signature, its name, what it can do and every file inside it count too. The family has no vote.',
        'It can be wrong both ways: the packed-looking sample is harmless, yet raises an alarm. So each verdict says how reliable it is.',
      ],
      Show: ({ report }) => <VerdictPanel report={report} />,
    }),
    onDemo('Learn', {
      title: 'A family is learnt from examples',
      text: [
        'Each row is a family, and each square a file. No two are the same, but relatives share their kinds of band.',
        'A small model is trained on these pictures here, in this browser.',
      ],
      Show: Learnt,
    }),
    onDemo('Name', {
      title: 'Then a new file gets its name',
      text: [
        'The model has never seen these files. Pick one, and it names the family whose pictures are most alike. Try all five: it can be wrong.',
        'The Lab learns your own families from a folder of examples.',
      ],
      Show: Named,
    }),
    onDemo('Salting', {
      title: 'What if two files are mixed?',
      text: [
        'Malware can be padded with pieces of other programs to confuse a network. This is called salting.',
        'Move the slider. Neither picture always wins, and a mixture can even be taken for a third family.',
      ],
      Show: SaltingSlider,
    }),
    { name: 'Remember', slide: ending },
  ],
};
