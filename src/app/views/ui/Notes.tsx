// Notices, one to a paragraph.
import type { JSX } from 'react';
import { printable } from '../../../common/printable.ts';

export function Notes({ notes }: { notes: string[] }): JSX.Element[] {
  return notes.map((note, index) => (
    <p key={index} className="notice">
      {printable(note)}
    </p>
  ));
}
