// Stop, Cancel or Continue. One replaces another, so the focus is handed on.
import type { JSX } from 'react';

const focusWhatFollows = (): void =>
  (
    document.querySelector<HTMLElement>('.scan-button') ??
    document.querySelector<HTMLElement>('main h1')
  )?.focus({ preventScroll: true });

function handOnFocus(button: HTMLButtonElement): () => void {
  return () => {
    if (document.activeElement === button) queueMicrotask(focusWhatFollows);
  };
}

export function ScanButton({ label, onClick }: { label: string; onClick(): void }): JSX.Element {
  return (
    <button ref={handOnFocus} className="scan-button" onClick={onClick}>
      {label}
    </button>
  );
}
