// A link-styled button that acts on one row of a table.
import type { JSX } from 'react';
import { printable } from '../../../common/printable.ts';

interface Props {
  verb: string;
  /** The row's name, which only screen readers announce. */
  subject: string;
  disabled: boolean;
  onClick(): void;
}

export function RowAction({ verb, subject, disabled, onClick }: Props): JSX.Element {
  return (
    <button
      className="link"
      aria-label={`${verb} ${printable(subject)}`}
      disabled={disabled}
      onClick={onClick}
    >
      {verb}
    </button>
  );
}
