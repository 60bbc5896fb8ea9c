// The keys that a presenter's clicker sends.
import { useEffect, useEffectEvent } from 'react';

const MOVES: Partial<Record<string, number>> = {
  PageDown: 1,
  PageUp: -1,
  ArrowRight: 1,
  ArrowLeft: -1,
};

/** They work wherever the focus is. A control that has it keeps the up and down arrows. */
export function useClicker(onMove: (by: number) => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    const by = MOVES[event.key];
    if (!by || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    onMove(by);
  });
  useEffect(() => {
    const controller = new AbortController();
    addEventListener('keydown', (event) => onKeyDown(event), {
      signal: controller.signal,
      capture: true,
    });
    return () => controller.abort();
  }, []);
}
