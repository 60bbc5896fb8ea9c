// A button that shows further buttons below it.
import { useEffect, useRef, useState, type JSX, type ReactNode } from 'react';

interface Props {
  label: string;
  disabled: boolean;
  children: ReactNode;
}

/** It stays open for a second choice, until Escape, or a click or the focus goes elsewhere. */
export function Menu({ label, disabled, children }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const menu = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const controller = new AbortController();
    const closeIfOutside = ({ target }: Event): void => {
      if (!menu.current?.contains(target as Node)) setOpen(false);
    };
    for (const type of ['pointerdown', 'focusin'])
      addEventListener(type, closeIfOutside, { signal: controller.signal });
    return () => controller.abort();
  }, []);
  const close = (): void => {
    setOpen(false);
    menu.current?.querySelector('button')?.focus();
  };
  return (
    <div ref={menu} className="menu" onKeyDown={({ key }) => key === 'Escape' && close()}>
      <button
        disabled={disabled}
        aria-expanded={isOpen && !disabled}
        onClick={() => setOpen(!isOpen)}
      >
        {label}
      </button>
      {isOpen && !disabled && <div>{children}</div>}
    </div>
  );
}
