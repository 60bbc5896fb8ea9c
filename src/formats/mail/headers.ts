// What an e-mail's headers say of where it came from (RFC 8601 and RFC 5321).
import { isSameSite } from '../links/known-sites.ts';
import type { Authentication, Hop } from './codes.ts';

const MAX_HOPS = 20;
const MAX_HEADER_CHARACTERS = 8192;
const METHODS = ['spf', 'dkim', 'dmarc'] as const;

/** Unfolded, and the topmost first. */
function valuesOf(headers: string, name: string): string[] {
  const found = headers.matchAll(new RegExp(`^${name}[ \\t]*:(.*(?:\\r?\\n[ \\t].*)*)`, 'gim'));
  return Array.from(found, ([, value]) =>
    value.slice(0, MAX_HEADER_CHARACTERS).replace(/\s+/g, ' ').trim(),
  );
}

/** Comments and quoted texts can hold words that the sender chose. */
function withoutComments(value: string): string {
  const [kept, openAt]: [string[], number[]] = [[], []];
  for (const part of value.replace(/"(?:\\.|[^"\\])*"/g, '""').split(/([()])/)) {
    if (part === '(') openAt.push(kept.length);
    if (part === ')' && openAt.length > 0) kept.splice(openAt.pop()!, Infinity, ' ');
    else kept.push(part);
  }
  return kept.join('');
}

export const domainOf = (address: string): string =>
  /@([^\s@<>,]+)>?$/.exec(address)?.[1].toLowerCase() ?? '';

interface Result {
  method: string;
  result: string;
  domain?: string;
}

function readResults(header: string): { server: string; results: Result[] } {
  const parts = withoutComments(header).toLowerCase().split(';');
  const results = parts.flatMap((part) => {
    const [, method, result] = /^ *(spf|dkim|dmarc|compauth) *= *(\w+)/.exec(part) ?? [];
    const domain = /\b(?:header\.(?:from|d|i)|smtp\.mailfrom)=(?:\S*@)?([\w.-]+)/.exec(part)?.[1];
    return method ? [{ method, result, domain }] : [];
  });
  return { server: parts[0].includes('=') ? '' : parts[0].trim().split(' ')[0], results };
}

/**
 * Only the topmost header can confirm anything, because the sender can write those below it. Some
 * servers write one for each check, so a failure below counts for a check that it does not give.
 */
export function authenticationOf(headers: string, sender: string): Authentication | undefined {
  const [topmost, ...lower] = valuesOf(headers, 'authentication-results')
    .slice(0, MAX_HOPS)
    .map(readResults);
  if (topmost === undefined) return undefined;
  const isNewFailure = ({ method, result }: Result): boolean =>
    result === 'fail' && !topmost.results.some((given) => given.method === method);
  const results = [
    ...topmost.results,
    ...lower.flatMap(({ server, results }) =>
      server === topmost.server ? results.filter(isNewFailure) : [],
    ),
  ];
  const isForSender = ({ method, domain }: Result): boolean =>
    domain ? isSameSite(domain, sender) : method === 'dmarc';
  const passes = results.filter(({ result }) => result === 'pass');
  const fails = (wanted: string): boolean =>
    results.some(({ method, result }) => method === wanted && result === 'fail');
  const resultOf = (wanted: string): string | null =>
    [...passes, ...results].find(({ method }) => method === wanted)?.result ?? null;
  const [spf, dkim, dmarc] = METHODS.map(resultOf);
  const unforged =
    sender && passes.some(isForSender)
      ? 'confirmed'
      : fails('spf') || fails('compauth')
        ? 'doubted'
        : 'unconfirmed';
  return {
    server: topmost.server,
    passed: passes.flatMap(({ domain }) => domain ?? []),
    spf,
    dkim,
    dmarc,
    sender: fails('dmarc') ? 'forged' : unforged,
  };
}

/** From the sender to the recipient. */
export function hopsOf(headers: string): Hop[] {
  const hops = valuesOf(headers, 'received')
    .slice(0, MAX_HOPS)
    .map((value) => {
      const plain = withoutComments(value);
      const [from, by] = ['from', 'by'].map(
        (word) => new RegExp(`(?:^| )${word} +([^\\s;]{1,253})`, 'i').exec(plain)?.[1] ?? '',
      );
      const address =
        /[[(](?:IPv6:)?([\da-f]{1,4}[.:][\da-f.:]{2,40})[\])]/i.exec(
          value.split(/ by /i)[0],
        )?.[1] ?? '';
      return { from, address, by };
    });
  return hops.filter(({ from, by }) => from || by).reverse();
}

export const listDomainsOf = (headers: string): string[] =>
  valuesOf(headers, '(?:list-id|list-post|x-beenthere|mailing-list)')
    .slice(0, MAX_HOPS)
    .flatMap((value) => /([\w-]{1,63}(?:\.[\w-]{1,63}){1,9})(?:[>;]|$)/.exec(value)?.[1] ?? [])
    .map((domain) => domain.toLowerCase());

/** A list passes on its members' mail, and a newsletter goes to many. */
export function bulkKindOf(headers: string): 'list' | 'newsletter' | undefined {
  const has = (name: string): boolean => valuesOf(headers, name).length > 0;
  if (
    has('(?:list-post|x-beenthere|mailing-list)') ||
    /^list/i.test(valuesOf(headers, 'precedence')[0] ?? '')
  )
    return 'list';
  if (has('list-id')) return has('list-unsubscribe-post') ? 'newsletter' : 'list';
  return has('(?:list-unsubscribe|precedence|feedback-id)') ? 'newsletter' : undefined;
}
