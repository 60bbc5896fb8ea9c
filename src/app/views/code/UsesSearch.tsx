// Finds a string or an import in a program's code, and the functions that use it.
import { useEffect, useState, type JSX } from 'react';
import { MAX_SEARCH_RESULTS } from '../../../code/limits.ts';
import type { Use } from '../../../code/result.ts';
import { countOf } from '../../../common/format.ts';
import { Disclosure } from '../ui/Disclosure.tsx';
import { quoted } from '../ui/inert.ts';
import { useRemembered } from '../ui/use-remembered.ts';
import { FunctionView } from './FunctionView.tsx';
import type { ProgramCode } from './use-program-code.ts';

const MAX_TITLE_CHARACTERS = 120;

export function UseRow({
  worker,
  use,
}: {
  worker: NonNullable<ProgramCode['worker']>;
  use: Use;
}): JSX.Element {
  const { kind, text, functions } = use;
  const start = quoted(text.slice(0, MAX_TITLE_CHARACTERS));
  return (
    <Disclosure
      title={kind === 'string' ? `“${start}”` : start}
      hint={kind === 'function' ? 'a function' : `in ${countOf(functions.length, 'function')}`}
    >
      <FunctionView worker={worker} functions={functions} mark={{ text }} />
    </Disclosure>
  );
}

export function UsesSearch({ worker }: Required<Pick<ProgramCode, 'worker'>>): JSX.Element {
  const [query, setQuery] = useRemembered('code query', '');
  const [uses, setUses] = useState<Use[]>();
  const wanted = query.trim();
  useEffect(() => {
    let isCurrent = true;
    // The worker only fails once the report has been left.
    if (wanted)
      worker
        .call((api) => api.search(wanted))
        .then(
          (found) => isCurrent && setUses(found),
          () => undefined,
        );
    return () => void (isCurrent = false);
  }, [worker, wanted]);
  return (
    <div className="uses">
      <label>
        Find a function, or where a string or an import is used
        <input
          type="search"
          spellCheck={false}
          autoComplete="off"
          placeholder="CreateFile"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
      </label>
      {wanted && uses?.length === 0 && <p className="muted">Nothing in the code matches that.</p>}
      {wanted && uses?.length === MAX_SEARCH_RESULTS && (
        <p className="muted">
          These are the {MAX_SEARCH_RESULTS} shortest matches. Type more to find others.
        </p>
      )}
      {wanted && uses?.map((use) => <UseRow key={use.kind + use.text} worker={worker} use={use} />)}
    </div>
  );
}
