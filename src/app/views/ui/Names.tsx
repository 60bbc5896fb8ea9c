// A long list of names.
import type { JSX } from 'react';
import { printable } from '../../../common/printable.ts';
import { Paged } from './Paged.tsx';

/** Names from a file, in columns. */
export function Names({ names }: { names: string[] }): JSX.Element {
  return (
    <Paged label={`names from ${names[0]}`} items={names}>
      {(shown) => (
        <ul className="names">
          {shown.map((name, index) => (
            <li key={index}>{printable(name)}</li>
          ))}
        </ul>
      )}
    </Paged>
  );
}
