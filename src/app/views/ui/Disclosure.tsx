import { useState, type JSX, type ReactNode } from 'react';
import { inert } from './inert.ts';

interface Props {
  title: ReactNode;
  hint?: ReactNode;
  children: ReactNode;
}

/** Renders its content only while open, so that a long table costs nothing until it is asked for. */
export function Disclosure({ title, hint, children }: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {inert(title)} {hint && <span className="muted">{inert(hint)}</span>}
      </summary>
      {open && <div className="disclosed">{children}</div>}
    </details>
  );
}
