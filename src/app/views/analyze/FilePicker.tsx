// The button that chooses files.
import type { JSX } from 'react';
import { picked } from '../../browser/pick-files.ts';
import { openFiles } from '../../state/open-files.ts';

export function FilePicker({ primary }: { primary: boolean }): JSX.Element {
  return (
    <label className={primary ? 'button primary' : 'button'}>
      {primary ? 'Choose a file' : 'Check another file'}
      <input
        type="file"
        multiple
        className="visually-hidden"
        onChange={({ target }) => {
          if (target.files?.length) openFiles(picked(target.files));
          // Otherwise choosing the same file again would do nothing.
          target.value = '';
        }}
      />
    </label>
  );
}
