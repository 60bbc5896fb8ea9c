// Finds the links in plain text.
import type { Link } from './codes.ts';

/** Far more than any reader is shown, so that filler cannot crowd one out. */
export const MAX_LINKS = 10_000;
export const MAX_SHOWN_CHARACTERS = 300;
export const MAX_LISTED_LINKS = 50;

const ADDRESS = /\b(?:(?:https?|ftp):\/\/|www\.(?=[^\s.]{1,63}\.))[^\s<>"`^|{}\p{C}]{1,8192}/giu;
const SENTENCE_END = /[.,;:!?'*)\]]{1,9}$/;

/** Outlook writes a link in plain text as its words, and then its address in angle brackets. */
const SHOWN_BEFORE = /(\S{1,300}) ?<$/;

/** So few words around a link or a command only introduce it. */
export const FEW_WORDS = 14;
/** A text message, or the instructions that come with a command. An article has more. */
export const SHORT_NOTE_WORDS = 60;

export const countPlainWords = (text: string): number =>
  text.match(/(?<!\S)\p{L}{1,40}[,.:;!?]?(?!\S)/gu)?.length ?? 0;

export function linksInText(text: string): Link[] {
  const links = new Map<string, Link>();
  for (const { 0: written, index } of text.matchAll(ADDRESS)) {
    const bare = written.replace(SENTENCE_END, '');
    const address = /^www/i.test(bare) ? `http://${bare}` : bare;
    const shown =
      text[index - 1] === '<'
        ? SHOWN_BEFORE.exec(text.slice(Math.max(0, index - MAX_SHOWN_CHARACTERS), index))?.[1]
        : undefined;
    const link = shown?.includes('.') ? { address, shown } : { address };
    if (links.set(`${address} ${link.shown}`, link).size > MAX_LINKS) break;
  }
  return [...links.values()];
}
