// Finds the file names in a list of checksums, and marks those that are the checked file's.
import { LABEL } from './algorithms.ts';
import type { FoundDigest } from './digests.ts';

export interface FoundName {
  kind: 'name';
  start: number;
  text: string;
  isOwn: boolean;
  /** Words that lead up to it may be prose, as in "Get Setup.exe", or part of "Web Setup.exe". */
  wordsBefore: number;
}

/** Stands for text that is already accounted for. */
const MASK = '\ufffc';
const WORD = /[\p{L}\p{N}](?:[\p{L}\p{N}_.+~%-]*[\p{L}\p{N}])?/gu;
const EXTENSION = /\.(?:[a-z][a-z\d]{1,11}|7z|\d{3})$/i;
/** Two letters end a country's domain, but for these extensions. */
const DOMAIN = /\.(?:com|org|net|edu|gov|info|dev|(?![glx]z|sh|py|js|so|db|md)[a-z]{2})$/i;
/** Where a name needs no extension: in GNU's and BSD's lists, or as "tool-linux" alone in a line. */
const BARE_NAME =
  /(?<=^\\?\ufffc{22,130} [ *](?:\.\/)?)[\w-]+$|(?<=^\w{3,9} ?\()[\w-]+(?=\) ?= ?\ufffc)|^[a-z\d]+[_-][\w-]+$/gim;
const LEADING_WORDS = /(?:[\p{L}\p{N}]{1,40} ){1,8}$/u;
const LEADING_CHARACTERS = 80;

function wordsBefore(text: string, at: number): number {
  const words = LEADING_WORDS.exec(text.slice(Math.max(0, at - LEADING_CHARACTERS), at));
  return words ? words[0].split(' ').length - 1 : 0;
}

function ownPattern(name: string): RegExp {
  const literal = name
    .replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
    // Release tools rewrite spaces, and Markdown escapes underscores.
    .replaceAll('_', '\\\\?_')
    .replaceAll(' ', '[ ._+-]');
  const letter = '[\\p{L}\\p{N}]';
  return new RegExp(`(?<!${letter}[._+-]?)${literal}(?![._+-]?${letter}|/)`, 'giu');
}

function ownNames(text: string, path: string): FoundName[] {
  const name = path.normalize('NFKC').split(/[\\/]/).at(-1)!;
  // A browser saves a second download as "setup (1).exe".
  const spellings = [name, name.replace(/ ?\(\d+\)(?=\.|$)/, '')].filter(Boolean);
  const found = spellings.map((spelling) => [...text.matchAll(ownPattern(spelling))]);
  return (found.find((matches) => matches.length > 0) ?? []).map(({ 0: written, index }) => ({
    kind: 'name',
    start: index,
    text: written,
    isOwn: true,
    wordsBefore: wordsBefore(text, index),
  }));
}

function otherNames(text: string): FoundName[] {
  const isFile = ({ 0: word, index }: RegExpExecArray): boolean => {
    const isHostOrFolder = /[/\\@]/.test(text.charAt(index + word.length));
    return EXTENSION.test(word) && !DOMAIN.test(word) && /\p{L}/u.test(word) && !isHostOrFolder;
  };
  return [
    ...[...text.matchAll(WORD)].filter(isFile),
    ...[...text.matchAll(BARE_NAME)].filter(([word]) => word.replace(LABEL, '').length > 1),
  ].map(({ 0: word, index }) => ({
    kind: 'name',
    start: index,
    text: word,
    isOwn: false,
    wordsBefore: wordsBefore(text, index),
  }));
}

function masked(text: string, spans: { start: number; end: number }[]): string {
  const units = text.split('');
  for (const { start, end } of spans) units.fill(MASK, start, end);
  return units.join('');
}

export function findNames(text: string, digests: FoundDigest[], path: string): FoundName[] {
  const rest = masked(text, digests);
  const own = ownNames(rest, path);
  const spans = own.map(({ start, text }) => ({ start, end: start + text.length }));
  return [...own, ...otherNames(masked(rest, spans))];
}
