// A list that the Tab key passes in one step. The arrow keys move among its controls.
import { useLayoutEffect, useRef, type JSX, type KeyboardEvent, type ReactNode } from 'react';

const CONTROLS = 'button:enabled, input[type=checkbox]:enabled, summary';
/** A few controls are quicker to reach by Tab. */
const MIN_CONTROLS = 6;

const controlsIn = (element: Element): HTMLElement[] => [
  ...element.querySelectorAll<HTMLElement>(CONTROLS),
];

/** The control that a key leads to. In a table, Up and Down keep to the column. */
function targetOf(
  key: string,
  from: HTMLElement,
  controls: HTMLElement[],
): HTMLElement | undefined {
  const at = controls.indexOf(from);
  if (key === 'Home' || (at < 0 && key === 'ArrowDown')) return controls[0];
  if (key === 'End') return controls.at(-1);
  if (at < 0) return undefined;
  if (key === 'ArrowLeft' || key === 'ArrowRight')
    return controls[at + (key === 'ArrowLeft' ? -1 : 1)];
  if (key !== 'ArrowUp' && key !== 'ArrowDown') return undefined;
  const row = from.closest('tr');
  const onwards = key === 'ArrowUp' ? controls.slice(0, at).reverse() : controls.slice(at + 1);
  const next = onwards.find((control) => !row?.contains(control));
  const nextRow = next?.closest('tr');
  return (row && nextRow && controlsIn(nextRow)[controlsIn(row).indexOf(from)]) ?? next;
}

interface Props {
  label: string;
  className?: string;
  children: ReactNode;
}

export function OneTabStop({ label, className, children }: Props): JSX.Element {
  const group = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const controls = controlsIn(group.current as Element);
    for (const control of controls) control.tabIndex = controls.length < MIN_CONTROLS ? 0 : -1;
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.altKey || event.defaultPrevented) return;
    const target = targetOf(
      event.key,
      event.target as HTMLElement,
      controlsIn(event.currentTarget),
    );
    if (!target) return;
    event.preventDefault();
    target.focus();
  };
  return (
    <div
      ref={group}
      className={className}
      role="group"
      aria-label={label}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {children}
    </div>
  );
}
