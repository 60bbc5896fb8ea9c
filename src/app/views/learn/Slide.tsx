// One screen of a tour: a few sentences, and beside them what they speak of.
import type { JSX, ReactNode } from 'react';

export interface SlideText {
  title: string;
  text: string[];
}

interface Props extends SlideText {
  /** Under the text, or last on a phone. */
  controls?: ReactNode;
  /** The exhibit needs two thirds of the width. */
  isWide?: boolean;
  children: ReactNode;
}

export function Slide({ title, text, controls, isWide, children }: Props): JSX.Element {
  return (
    <div className={isWide ? 'slide wide' : 'slide'}>
      <div className="tour-text" aria-live="polite">
        <h1>{title}</h1>
        {text.map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}
      </div>
      <div className="exhibit">{children}</div>
      <div>{controls}</div>
    </div>
  );
}
