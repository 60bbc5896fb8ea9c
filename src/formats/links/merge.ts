// Joins the links of an e-mail's several texts.
import type { LinkFacts } from './codes.ts';
import { MAX_LISTED_LINKS } from './find.ts';

export function mergeLinks(known: LinkFacts | undefined, more: LinkFacts): LinkFacts {
  if (!known) return more;
  // The plain text usually repeats the links of the HTML.
  const added = more.listed.filter(
    ({ address }) => !known.listed.some((one) => one.address === address),
  );
  return {
    listed: [...known.listed, ...added].slice(0, MAX_LISTED_LINKS),
    count: Math.max(known.count, more.count, known.listed.length + added.length),
    sites: [...new Set([...known.sites, ...more.sites])],
  };
}
