import type { JSX } from 'react';
import { Samples } from '../learn/Samples.tsx';
import { Logo } from '../ui/Logo.tsx';
import { pickFiles } from '../../browser/pick-files.ts';
import { FilePicker } from './FilePicker.tsx';
import { openFiles } from '../../state/open-files.ts';

export function Welcome(): JSX.Element {
  return (
    <section className="welcome">
      <div>
        <h1>Look inside a file before you run it.</h1>
        <p className="lead">
          Bytelens tells you whether a Windows program looks like malware, which family it
          resembles, and why. The file is never run, and it never leaves this device.
        </p>
        <p className="muted">
          It is a second opinion beside your antivirus, and it says so when it cannot tell.{' '}
          <a href="#privacy">How to check that nothing is sent</a>
        </p>
      </div>
      <div className="drop-zone">
        <Logo />
        <p>
          <strong>Drop a file anywhere</strong>, or paste one
        </p>
        <FilePicker primary />
        <p className="muted">
          Any size. Also many files, a zip or{' '}
          <button className="link" onClick={() => pickFiles('folder', openFiles)}>
            a folder
          </button>
          .
        </p>
      </div>
      <Samples />
    </section>
  );
}
