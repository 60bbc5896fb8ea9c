// The start screen.
import type { JSX } from 'react';
import { pickFiles } from '../../browser/pick-files.ts';
import { openFiles } from '../../state/open-files.ts';
import { Samples } from '../learn/Samples.tsx';
import { Facts } from '../ui/Facts.tsx';
import { FilePicker } from './FilePicker.tsx';
import { PasteBox } from './PasteBox.tsx';

const DEPTHS: [string, string][] = [
  [
    'Checked in depth',
    'Programs and installers for Windows, Mac and Linux, scripts, packages, extensions, e-mail, Office files, PDFs, links and QR codes.',
  ],
  ['Opened', 'Archives and disk images. Each file inside is checked.'],
  [
    'Only identified',
    'Other files that can run. Bytelens says that it cannot tell whether they are harmful.',
  ],
];

export function Welcome(): JSX.Element {
  return (
    <section className="welcome">
      <h1>Check a file before you open it.</h1>
      <div className="drop-zone">
        <FilePicker primary />
        <p>
          <strong>Drop a file anywhere</strong>, or choose several, or{' '}
          <button className="link" onClick={() => pickFiles('folder', openFiles)}>
            a folder
          </button>
          .
        </p>
        <PasteBox />
      </div>
      <div className="promise">
        <p className="lead">
          Your file is never run, and never leaves this device.{' '}
          <a href="#privacy">See for yourself.</a>
        </p>
        <Facts facts={DEPTHS} />
      </div>
      <Samples />
    </section>
  );
}
