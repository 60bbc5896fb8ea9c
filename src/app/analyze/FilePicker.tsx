import type { JSX } from 'react';
import { openFiles } from './receive-files.ts';

export function FilePicker({ primary }: { primary: boolean }): JSX.Element {
  return (
    <label className={primary ? 'button primary' : 'button'}>
      {primary ? 'Choose a file' : 'Check another file'}
      <input
        type="file"
        className="visually-hidden"
        onChange={({ target }) => {
          openFiles([...(target.files ?? [])]);
          // Otherwise choosing the same file again would do nothing.
          target.value = '';
        }}
      />
    </label>
  );
}
