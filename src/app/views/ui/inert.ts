// Makes text from a file harmless to show.
import type { ReactNode } from 'react';
import { defang } from '../../../common/defang.ts';
import { printable } from '../../../common/printable.ts';

/** The shared components pass every plain string through this, since most come from a file. */
export function inert(node: ReactNode): ReactNode {
  return typeof node === 'string' ? printable(node) : node;
}

/** As it is written, with its lines and tabs. */
export const multiline = (text: string): string =>
  text.replace(/\r\n?/g, '\n').replace(/[^\n\t]+/g, printable);

/** A sentence that may quote an address from a file. */
export function quoted(text: string): string {
  return printable(defang(text));
}
