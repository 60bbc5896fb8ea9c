// The start screen.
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
        <h1>Look inside a file before you open it.</h1>
        <p className="lead">
          Drop a download or an attachment: a program, an installer, an archive, an e-mail, a
          document or a shortcut. Bytelens looks at all that is inside, and tells you whether to
          worry, why, and what to do. Nothing is run, and nothing leaves this device.
        </p>
        <p className="muted">
          It never calls a file harmless for certain, and it says so when it cannot tell.{' '}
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
          Any size. Also many files, or{' '}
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
