// Asks for a password wherever a file is locked, and checks the locked files again with it.
import { useState, type JSX } from 'react';
import { countOf } from '../../../common/format.ts';
import { STAGE_IDS } from '../../../scan/stage-ids.ts';
import { analyzeAgain } from '../../state/open-files.ts';
import { addPassword } from '../../state/passwords.ts';

export function PasswordField({
  locked,
  busy,
}: {
  /** The names of the locked files. */
  locked: string[];
  busy: boolean;
}): JSX.Element | null {
  const [password, setPassword] = useState('');
  const [lockedBefore, setLockedBefore] = useState<string[]>();
  if (locked.length === 0) return null;
  const stillLocked = new Set(locked);
  const outcome = lockedBefore?.every((name) => stillLocked.has(name))
    ? 'That password did not work. A'
    : 'That password worked. Another';
  const unlock = (): void => {
    if (password === '') return;
    addPassword(password);
    setPassword('');
    setLockedBefore(locked);
    analyzeAgain(STAGE_IDS, ({ isLocked }) => isLocked);
  };
  return (
    <div className="notice actions">
      {/* Not a password field or a form, so that the browser does not offer to store it. */}
      <label>
        {lockedBefore && !busy ? outcome : 'A'} password is needed for{' '}
        {countOf(locked.length, 'file')}.{' '}
        <input
          aria-label="Password"
          // The field is removed during the new check, and so loses the focus.
          autoFocus={lockedBefore !== undefined}
          spellCheck={false}
          autoComplete="off"
          value={password}
          onChange={(event) => setPassword(event.target.value)}
          onKeyDown={(event) => event.key === 'Enter' && unlock()}
        />
      </label>
      <button onClick={unlock}>Unlock</button>
    </div>
  );
}
