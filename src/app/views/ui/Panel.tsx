// A titled part of a view, with a note in the margin.
import { useId, type JSX, type ReactNode } from 'react';

interface Props {
  title: string;
  /** A sentence or two in the margin that says what the panel is for. */
  about: ReactNode;
  children: ReactNode;
}

export function Panel({ title, about, children }: Props): JSX.Element {
  const id = useId();
  return (
    <section className="panel" aria-labelledby={id}>
      <div>
        <h2 id={id}>{title}</h2>
        <p className="muted">{about}</p>
      </div>
      <div>{children}</div>
    </section>
  );
}
