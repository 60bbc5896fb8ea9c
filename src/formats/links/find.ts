// Finds the links in plain text.
import type { Link } from './codes.ts';

/** Far more than any reader is shown, so that filler cannot crowd one out. */
export const MAX_LINKS = 10_000;
export const MAX_SHOWN_CHARACTERS = 300;
export const MAX_LISTED_LINKS = 50;

const ADDRESS = /\b(?:(?:https?|ftp):\/\/|www\.(?=[^\s.]{1,63}\.))[^\s<>"`^|{}\p{C}]{1,8192}/giu;
const SENTENCE_END = /[.,;:!?'*)\]]{1,9}$/;

export function linksInText(text: string): Link[] {
  const addresses = new Set<string>();
  for (const [written] of text.matchAll(ADDRESS)) {
    const address = written.replace(SENTENCE_END, '');
    if (addresses.add(/^www/i.test(address) ? `http://${address}` : address).size > MAX_LINKS)
      break;
  }
  return Array.from(addresses, (address) => ({ address }));
}
