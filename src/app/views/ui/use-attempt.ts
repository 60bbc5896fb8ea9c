// Runs an action, and keeps its failure for the user.
import { useState } from 'react';
import { messageOf } from '../../../common/errors.ts';

interface Attempt {
  busy: boolean;
  /** The message of the last failure, ready for `Notes`. */
  problems: string[];
  attempt(action: () => Promise<unknown>): void;
}

export function useAttempt(): Attempt {
  const [state, setState] = useState({ busy: false, problems: [] as string[] });
  return {
    ...state,
    attempt(action) {
      setState({ busy: true, problems: [] });
      action().then(
        () => setState({ busy: false, problems: [] }),
        (error) => setState({ busy: false, problems: [messageOf(error)] }),
      );
    },
  };
}
