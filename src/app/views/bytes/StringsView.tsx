// Searches a file's strings.
import { useEffect, useState, type JSX } from 'react';
import { messageOf } from '../../../common/errors.ts';
import { formatHex } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import type { StringKind, StringQuery, StringResults } from '../../../features/strings.ts';
import { inExtractWorker } from '../../workers/extract-client.ts';
import { Search } from '../ui/fields.tsx';
import { Table } from '../ui/Table.tsx';
import { useRemembered } from '../ui/use-remembered.ts';
import { OffsetLink } from './OffsetLink.tsx';

const TYPING_PAUSE_MS = 250;
const KINDS: Record<StringKind | 'any', string> = {
  any: 'All strings',
  url: 'URLs',
  address: 'IP and e-mail addresses',
  registry: 'Registry keys',
};
const TAGS: Record<StringKind, string> = { url: 'URL', address: 'address', registry: 'registry' };

/** The results for the query, or why there are none; null while the search runs. */
function useStrings(file: Blob, query: StringQuery): StringResults | string | null {
  const [answer, setAnswer] = useState<{ query: StringQuery; results: StringResults | string }>();
  useEffect(() => {
    const controller = new AbortController();
    const timer = setTimeout(async () => {
      const { signal } = controller;
      const results = await inExtractWorker((api) => api.findStrings(file, query), signal).catch(
        messageOf,
      );
      if (!signal.aborted) setAnswer({ query, results });
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [file, query]);
  return answer?.query === query ? answer.results : null;
}

function Results({
  results,
  onFrom,
}: {
  results: StringResults;
  onFrom(offset: number): void;
}): JSX.Element {
  const { strings, next } = results;
  if (strings.length === 0) return <p>None found.</p>;
  return (
    <div className="strings">
      <Table
        label="Strings"
        columns={['Offset', 'Kind', 'Text']}
        rows={strings.map(({ offset, size, encoding, kinds, text }) => [
          <OffsetLink offset={offset} size={size} />,
          <>
            <span className="muted">{encoding.toUpperCase()}</span>{' '}
            <strong>{kinds.map((kind) => TAGS[kind]).join(', ')}</strong>
          </>,
          <code>{printable(text)}</code>,
        ])}
        atEnd={
          next !== null && (
            <button onClick={() => onFrom(next)}>Search on from {formatHex(next)}</button>
          )
        }
      />
    </div>
  );
}

/** `here` is where the hex view points. */
export function StringsView({ file, here }: { file: Blob; here?: number }): JSX.Element {
  const [query, setQuery] = useRemembered<StringQuery>('strings', {
    text: '',
    kind: 'any',
    from: 0,
  });
  const results = useStrings(file, query);
  const searchFrom = (from: number): void => setQuery({ ...query, from });
  return (
    <>
      <div className="actions spaced">
        <Search
          label="Search the strings"
          hint="Search"
          value={query.text}
          onChange={(text) => setQuery({ ...query, from: 0, text })}
        />
        <select
          aria-label="Kind of string"
          value={query.kind}
          onChange={(event) =>
            setQuery({ ...query, from: 0, kind: event.target.value as StringKind })
          }
        >
          {Object.entries(KINDS).map(([kind, name]) => (
            <option key={kind} value={kind}>
              {name}
            </option>
          ))}
        </select>
        {query.from > 0 && <button onClick={() => searchFrom(0)}>From the start</button>}
        {here !== undefined && here !== query.from && (
          <button onClick={() => searchFrom(here)}>From {formatHex(here)}</button>
        )}
      </div>
      {results === null || typeof results === 'string' ? (
        <p>{results ?? 'Searching…'}</p>
      ) : (
        <Results results={results} onFrom={searchFrom} />
      )}
    </>
  );
}
