// The start screen.
import type { JSX } from 'react';
import { Samples } from '../learn/Samples.tsx';
import { Logo } from '../ui/Logo.tsx';
import { pickFiles } from '../../browser/pick-files.ts';
import { FilePicker } from './FilePicker.tsx';
import { openFiles } from '../../state/open-files.ts';
import { PasteBox } from './PasteBox.tsx';

export function Welcome(): JSX.Element {
  return (
    <section className="welcome">
      <div>
        <h1>Look inside a file before you open it.</h1>
        <p className="lead">
          Drop a download or an attachment: a program, an installer, an archive, an e-mail, a
          document or a shortcut. Bytelens checks everything inside, explains what it found, and
          tells you what to do next. Your file is never run, and never leaves this device.
        </p>
        <p className="muted">
          No check can guarantee that a file is harmless. When Bytelens is not sure, it tells you.{' '}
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
          Files can be any size. You can also choose several files, or{' '}
          <button className="link" onClick={() => pickFiles('folder', openFiles)}>
            a folder
          </button>
          .
        </p>
        <PasteBox />
      </div>
      <Samples />
    </section>
  );
}
