// Code with its line numbers and flagged lines, and beside it the layers that were decoded from it.
import { memo, type JSX } from 'react';
import { countOf, formatCount } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import type { ListedLine } from '../../../formats/script/listing.ts';
import type { Listing } from '../../../scan/text-view.ts';
import { ACTIONS } from '../../../verdict/wording/deeds.ts';
import { multiline } from '../ui/inert.ts';

/** The number and the notes are attributes, so that a selection holds only the code. */
function Line({ number, pieces, deeds, omitted }: ListedLine): JSX.Element {
  const notes = [
    ...deeds.map((kind) => ACTIONS[kind][0]),
    ...(omitted > 0 ? [countOf(omitted, 'more character')] : []),
  ];
  return (
    <div
      data-line={number}
      data-note={notes.join(' · ') || undefined}
      data-flagged={deeds.length > 0 || undefined}
    >
      <code>
        {pieces.map(([style, text], index) => (
          <span key={index} data-style={style}>
            {multiline(text)}
          </span>
        ))}
      </code>
    </div>
  );
}

/** Scrolls the listing, and not the page, to its first flagged line. */
export function showFirstFlag(listing: HTMLElement | null): void {
  const line = listing?.querySelector<HTMLElement>('[data-flagged]');
  if (listing && line && line.offsetTop > listing.clientHeight / 2)
    listing.scrollTop = line.offsetTop - listing.clientHeight / 3;
}

export const ListingView = memo(function ListingView({
  listing,
}: {
  listing: Listing;
}): JSX.Element {
  const { name, language, lines, lineCount, layers } = listing;
  const title = printable(name ?? 'As written');
  return (
    <div className="layers">
      <div>
        <h3>{title}</h3>
        <div
          ref={showFirstFlag}
          className="code"
          data-language={language}
          tabIndex={0}
          role="group"
          aria-label={title}
        >
          {lines.map((line) => (
            <Line key={line.number} {...line} />
          ))}
        </div>
        {lines.length < lineCount && (
          <p className="muted">
            Of its {formatCount(lineCount)} lines, only the first ones and the flagged ones are
            shown. All were checked.
          </p>
        )}
      </div>
      {layers.length > 0 && (
        <div>
          {layers.map((layer, index) => (
            <ListingView key={index} listing={layer} />
          ))}
        </div>
      )}
    </div>
  );
});
