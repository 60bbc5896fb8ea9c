// A file's matches, of the user's rules or of the packs, with a link to each place.
import type { JSX } from 'react';
import type { RuleMatch } from '../../../checks/rules/match.ts';
import type { PackMatch } from '../../../checks/rules/packs/pack.ts';
import { formatCount } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { OffsetLink } from '../bytes/OffsetLink.tsx';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Paged } from '../ui/Paged.tsx';

type Match = RuleMatch | PackMatch;

function MatchDetails({ match }: { match: Match }): JSX.Element {
  const { rule, tags, description, file, author, hits, unlistedHits } = match;
  const origin = 'pack' in match ? [match.pack, match.date] : [file ?? 'Your rules'];
  return (
    <div className="rule-match">
      <p>
        <strong>{printable([rule, ...tags].join(' : '))}</strong> {printable(description)}
        <br />
        <span className="muted">
          {printable([...origin, author && `by ${author}`].filter(Boolean).join(', '))}
        </span>
      </p>
      {hits.length > 0 && (
        <ul className="names" aria-label="Found at">
          {hits.map(({ pattern, offset, size }, index) => (
            <li key={index}>
              <OffsetLink offset={offset} size={size} /> {printable(pattern)}
            </li>
          ))}
          {unlistedHits && <li>and {formatCount(unlistedHits)} more</li>}
        </ul>
      )}
    </div>
  );
}

export function RuleMatches({ matches }: { matches: Match[] }): JSX.Element {
  return (
    <Disclosure title="Rule matches" hint={formatCount(matches.length)}>
      <Paged label="rule matches" items={matches}>
        {(shown) => shown.map((match, index) => <MatchDetails key={index} match={match} />)}
      </Paged>
    </Disclosure>
  );
}
