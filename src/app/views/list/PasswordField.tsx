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
  locked: number;
  busy: boolean;
}): JSX.Element | null {
  const [password, setPassword] = useState('');
  const [tried, setTried] = useState(false);
  if (locked === 0) return null;
  const unlock = (): void => {
    if (password === '') return;
    addPassword(password);
    setTried(true);
    analyzeAgain(STAGE_IDS, ({ isLocked }) => isLocked);
  };
  return (
    <div className="notice actions">
      {/* Not a password field or a form, so that the browser does not offer to store it. */}
      <label>
        {tried && !busy
          ? 'Still locked. Another password is needed for'
          : 'A password is needed for'}{' '}
        {countOf(locked, 'file')}.{' '}
        <input
          aria-label="Password"
          // The field is removed during the new check, and so loses the focus.
          autoFocus={tried}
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
