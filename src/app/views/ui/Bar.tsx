// A small bar for a share.
import type { JSX } from 'react';

/** A share from 0 to 1, drawn beside a figure that says the same. */
export function Bar({ share }: { share: number }): JSX.Element {
  return (
    <span className="bar" aria-hidden="true">
      <span style={{ width: `${Math.min(1, share) * 100}%` }} />
    </span>
  );
}
