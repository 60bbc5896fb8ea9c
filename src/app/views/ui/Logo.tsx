// The logo.
import type { JSX } from 'react';

/** A lens over a few bytes; each digit is a pixel's opacity in ninths. */
const PIXELS = ['9372', '5928', '2694', '7139'];

export function Logo(): JSX.Element {
  return (
    <svg className="logo" viewBox="0 0 32 32" aria-hidden="true">
      {PIXELS.flatMap((row, y) =>
        [...row].map((shade, x) => (
          <rect
            key={`${x} ${y}`}
            x={7 + x * 3.5}
            y={7 + y * 3.5}
            width="3"
            height="3"
            opacity={Number(shade) / 9}
          />
        )),
      )}
      <g fill="none" stroke="currentColor" strokeWidth="2" strokeLinecap="round">
        <circle cx="13.75" cy="13.75" r="12" />
        <path d="m22.5 22.5 7.5 7.5" />
      </g>
    </svg>
  );
}
