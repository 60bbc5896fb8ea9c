import type { JSX } from 'react';
import { Logo } from '../ui/Logo.tsx';
import { FilePicker } from './FilePicker.tsx';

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
        <p className="muted">EXE, DLL or any other file, of any size</p>
      </div>
    </section>
  );
}
