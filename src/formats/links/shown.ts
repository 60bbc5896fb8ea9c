// Whether the address that a link shows is the one that it leads to.
import { hasPublicSuffix, PLAIN_ENDINGS } from '../../common/indicators/domains.ts';
import { isLocalIp } from '../../common/indicators/ip-addresses.ts';
import type { MailOrigin } from '../format.ts';
import type { LinkTrick } from './codes.ts';
import { linksInText } from './find.ts';
import { isKnownSite, isSameSite, isSocialSite, relaysClicks, siteOf } from './known-sites.ts';
import { percentDecoded, webAddress } from './unwrap.ts';

const COUNTS_CLICKS = /^(?:click|clk|track|trk|links?\.|redir)|\/(?:click|track|redirect)\b/i;
const ASKS_TO_SIGN_IN = /(?<![a-z])(?:log-?[io]n|sign[ -]?in|verif(?:y|ication)|password|unlock)/i;
const SHOWN_ADDRESS =
  /^[<([]?((?:https?:\/\/)|(?=www\.))?([\p{L}\p{N}.-]{4,253})(?:[/:?#]\S*)?[>)\].]?$/iu;
/** A line may break in an address's ending, or anywhere in a long one. */
const [LOST_ENDING, MIN_LONG_ADDRESS] = [/^(?:[a-z]{1,2}|\.[a-z]{2})$/, 40];

export const hostOf = ({ hostname }: URL): string => hostname.replace(/\.$/, '');

/** The host that a text names, if the text is an address and nothing else. */
export function hostNamedBy(text: string): string | null {
  const [, scheme, written] = SHOWN_ADDRESS.exec(text.replace(/\p{Cf}/gu, '')) ?? [];
  const url = written ? webAddress(`https://${written}`) : null;
  const host = url && hostOf(url);
  if (!host?.includes('.')) return null;
  const hasPlainEnding = PLAIN_ENDINGS.has(host.slice(host.lastIndexOf('.') + 1));
  if (scheme !== undefined) return hasPlainEnding || hasPublicSuffix(host) ? host : null;
  // Without more, "setup.py" is a file, and "Amazon.com" and "ASP.NET" are names.
  return (hasPlainEnding || isKnownSite(host)) && written === written.toLowerCase() ? host : null;
}

/** Newsletters show a site's address over a link that counts the click and then goes on. */
function isClickCounter(shown: string, named: string, url: URL, mail?: MailOrigin): boolean {
  if (mail?.isForged) return false;
  if (mail?.isConfirmed && isSameSite(named, mail.sender)) return true;
  const { hostname, pathname, search } = url;
  // A counter needs something to tell the links apart, and phishing can add any header.
  if (pathname + search === '/' || ASKS_TO_SIGN_IN.test(`${shown} ${hostname}${pathname}`))
    return false;
  if (isKnownSite(named) && !isSocialSite(named)) return false;
  const looksLikeOne = COUNTS_CLICKS.test(hostname + pathname);
  const passesOn = percentDecoded(pathname + search)
    .toLowerCase()
    .includes(siteOf(named));
  return (
    relaysClicks(hostname) ||
    mail?.bulk === 'newsletter' ||
    (passesOn && (looksLikeOne || isKnownSite(hostname) || mail?.bulk === 'list')) ||
    (mail !== undefined && isSameSite(hostname, mail.sender) && (looksLikeOne || passesOn))
  );
}

/** `chain` is the link's address and each one inside it. */
export function showsAnother(shown: string, chain: URL[], mail?: MailOrigin): LinkTrick | null {
  const inWords = linksInText(shown).find(({ address }) => shown.includes(address))?.address;
  const [named, last] = [hostNamedBy(shown) ?? hostNamedBy(inWords ?? ''), chain.at(-1)!];
  const host = hostOf(last);
  if (!named || isLocalIp(host)) return null;
  const isHonest =
    isSameSite(named, host) ||
    (host.startsWith(named) &&
      shown.endsWith(named) &&
      LOST_ENDING.test(host.slice(named.length))) ||
    // A manual names a library by the address of its code, and links to a page about it.
    (!mail &&
      /^[^/]+\/./.test(shown) &&
      !ASKS_TO_SIGN_IN.test(shown) &&
      last.pathname.startsWith(`/${shown}`)) ||
    (shown.length > MIN_LONG_ADDRESS && chain.some(({ href }) => href.startsWith(shown)));
  return isHonest || isClickCounter(shown, named, last, mail)
    ? null
    : { trick: 'shows-another', host, of: named };
}
