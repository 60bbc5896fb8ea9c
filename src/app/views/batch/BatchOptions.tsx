import { useState, type JSX } from 'react';
import { NEEDS_PASSWORD } from '../../../formats/archive/limits.ts';
import { countOf } from '../../../common/format.ts';
import { Check } from '../ui/fields.tsx';
import { startBatch, type Job } from '../../state/batch.ts';
import type { Row } from '../../state/row.ts';

/** Changing either starts the batch again. */
export function BatchOptions({ job, rows }: { job: Job; rows: Row[] }): JSX.Element {
  const [password, setPassword] = useState('');
  const locked = rows.filter(({ remark }) => remark === NEEDS_PASSWORD).length;
  const unlock = (): void => void startBatch({ ...job, password });
  return (
    <>
      {locked > 0 && (
        <div className="notice actions">
          {/* Not a password field or a form, so that the browser does not offer to store it. */}
          <label>
            {job.password ? 'That password did not open' : 'A password is needed for'}{' '}
            {countOf(locked, 'file')}.{' '}
            <input
              aria-label="Password"
              spellCheck={false}
              autoComplete="off"
              value={password}
              onChange={(event) => setPassword(event.target.value)}
              onKeyDown={(event) => event.key === 'Enter' && unlock()}
            />
          </label>
          <button onClick={unlock}>Unlock</button>
        </div>
      )}
      <p>
        <Check
          value={Boolean(job.withFamily)}
          onChange={(withFamily) => startBatch({ ...job, withFamily })}
        >
          Also compare each program with malware families (a second or two each)
        </Check>
      </p>
    </>
  );
}
