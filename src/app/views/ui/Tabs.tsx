// A row of tabs, and the content of the chosen one.
import { useId, type JSX, type KeyboardEvent, type ReactNode } from 'react';

interface Props<Name extends string> {
  label: string;
  names: Name[];
  chosen: Name;
  onChoose(name: Name): void;
  children: ReactNode;
}

export function Tabs<Name extends string>({
  label,
  names,
  chosen,
  onChoose,
  children,
}: Props<Name>): JSX.Element {
  const id = useId();
  function onKeyDown(event: KeyboardEvent): void {
    const at = names.indexOf(chosen);
    const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % names.length, Home: 0, End: -1 }[
      event.key
    ];
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    onChoose(names.at(next)!);
    document.getElementById(id + names.at(next))?.focus();
  }
  return (
    <>
      <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {names.map((name) => (
          <button
            key={name}
            id={id + name}
            role="tab"
            aria-selected={name === chosen}
            aria-controls={id}
            tabIndex={name === chosen ? 0 : -1}
            onClick={() => onChoose(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div id={id} role="tabpanel" aria-labelledby={id + chosen}>
        {children}
      </div>
    </>
  );
}
