// The keys that a presenter's clicker sends.
import { useEffect, useEffectEvent } from 'react';

type Moves = Partial<Record<string, number>>;

const PAGE_KEYS: Moves = { PageDown: 1, PageUp: -1 };
const ARROW_KEYS: Moves = { ArrowRight: 1, ArrowLeft: -1 };

/** The page keys always turn the page. The arrows do unless the focused control uses them. */
export function useClicker(onMove: (by: number) => void): void {
  const handle = useEffectEvent((event: KeyboardEvent, by: number | undefined): void => {
    if (!by || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    onMove(by);
  });
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const beforeControls = (event: KeyboardEvent): void => handle(event, PAGE_KEYS[event.key]);
    const afterControls = (event: KeyboardEvent): void => {
      const isTaken = event.defaultPrevented || (event.target as Element).matches('input, select');
      if (!isTaken) handle(event, ARROW_KEYS[event.key]);
    };
    addEventListener('keydown', beforeControls, { signal, capture: true });
    addEventListener('keydown', afterControls, { signal });
    return () => controller.abort();
  }, []);
}
