// A section that opens on a click.
import type { JSX, ReactNode } from 'react';
import { inert } from './inert.ts';
import { useRemembered } from './use-remembered.ts';

interface Props {
  title: string;
  hint?: ReactNode;
  children: ReactNode;
}

/** Renders its content only while open, so that a long table costs nothing until it is asked for. */
export function Disclosure({ title, hint, children }: Props): JSX.Element {
  const [open, setOpen] = useRemembered(`open ${title}`, false);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {inert(title)} {hint && <span className="muted">{inert(hint)}</span>}
      </summary>
      {open && <div className="disclosed">{children}</div>}
    </details>
  );
}
