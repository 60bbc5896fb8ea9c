// The one check of links: where each really leads, and whether it is made to mislead.
import { hasPublicSuffix, PLAIN_ENDINGS } from '../../common/indicators/domains.ts';
import type { Indicator } from '../../common/indicators/indicator.ts';
import { MAX_INDICATORS } from '../../common/indicators/indicators.ts';
import { ipRangeOf, isLocalIp } from '../../common/indicators/ip-addresses.ts';
import type { Finding, Gap } from '../finding.ts';
import type { MailOrigin, Reading } from '../format.ts';
import type { Link, LinkTrick, ResolvedLink } from './codes.ts';
import { MAX_LINKS, MAX_SHOWN_CHARACTERS, MAX_LISTED_LINKS } from './find.ts';
import { imitatorOf, mixesAlphabets } from './imitation.ts';
import { isKnownSite, isSameSite, relaysClicks, siteOf } from './known-sites.ts';
import { percentDecoded, unwrapped, webAddress } from './unwrap.ts';

const MAX_FINDINGS = 3;
const COUNTS_CLICKS = /^(?:click|clk|track|trk|links?\.|redir)|\/(?:click|track|redirect)\b/i;
const SHOWN_ADDRESS =
  /^[<([]?((?:https?:\/\/)|(?=www\.))?([\p{L}\p{N}.-]{4,253})(?:[/:?#]\S*)?[>)\].]?$/iu;

const hostOf = ({ hostname }: URL): string => hostname.replace(/\.$/, '');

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
function isClickCounter(shown: string, url: URL, mail?: MailOrigin): boolean {
  if (mail?.isForged) return false;
  if (mail?.isConfirmed && isSameSite(shown, mail.sender)) return true;
  if (isKnownSite(shown)) return false;
  const { hostname, pathname, search } = url;
  const passesOn = percentDecoded(pathname + search)
    .toLowerCase()
    .includes(siteOf(shown));
  const isSendersCounter =
    mail !== undefined &&
    isSameSite(hostname, mail.sender) &&
    COUNTS_CLICKS.test(hostname + pathname);
  return relaysClicks(hostname) || passesOn || isSendersCounter || mail?.isBulk === true;
}

/** Any trick in the host's own name. */
export function trickOfHost(host: string, ownDomains: string[] = []): LinkTrick | null {
  if (ipRangeOf(host))
    return isLocalIp(host) || host === '0.0.0.0' ? null : { trick: 'ip-address', host };
  const imitator = imitatorOf(host, ownDomains);
  if (imitator) return { trick: 'imitates', ...imitator };
  return mixesAlphabets(host) ? { trick: 'mixed-alphabets', host } : null;
}

function showsAnother({ shown = '' }: Link, chain: URL[], mail?: MailOrigin): LinkTrick | null {
  const [named, last] = [hostNamedBy(shown), chain.at(-1)!];
  if (!named || isLocalIp(hostOf(last))) return null;
  // A line may break in the middle of an address.
  const isHonest =
    chain.some((url) =>
      url === last
        ? isSameSite(named, hostOf(url))
        : shown.length > 40 && url.href.startsWith(shown),
    ) ||
    (hostOf(last).startsWith(named) &&
      !hostOf(last).startsWith(`${named}.`) &&
      !hostOf(last).startsWith(`${named}-`));
  return isHonest || isClickCounter(named, last, mail)
    ? null
    : { trick: 'shows-another', host: hostOf(last), of: named };
}

function beforeAt(url: URL): LinkTrick | null {
  const [named] = /^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,24}\b/i.exec(url.username) ?? [];
  const of = named?.toLowerCase();
  const isHost = of && (hasPublicSuffix(of) || hostNamedBy(of));
  return isHost && !isSameSite(of, hostOf(url))
    ? { trick: 'before-at', host: hostOf(url), of }
    : null;
}

/** People on mailing lists quote their servers by number, in plain sight. */
const isQuotedNumber = (
  { trick }: LinkTrick,
  { shown, isQrCode }: Link,
  mail?: MailOrigin,
): boolean =>
  trick === 'ip-address' &&
  shown === undefined &&
  !isQrCode &&
  mail?.isBulk === true &&
  !mail.isForged;

/** Adds what its links show to a format's reading. */
export function withLinksJudged(reading: Reading, mail?: MailOrigin): Reading {
  const { links = [] } = reading;
  const hostTricks = new Map<string, LinkTrick | null>();
  const trickOf = (host: string): LinkTrick | null => {
    if (!hostTricks.has(host)) hostTricks.set(host, trickOfHost(host, mail?.recipients));
    return hostTricks.get(host)!;
  };
  const [misleading, honest] = [new Map<string, ResolvedLink>(), new Map<string, ResolvedLink>()];
  const findings = new Map<string, Finding>();
  for (const link of links.slice(0, MAX_LINKS)) {
    const url = webAddress(link.address.trim());
    const { isQrCode = false } = link;
    const shown =
      link.shown?.replace(/\s+/g, ' ').trim().slice(0, MAX_SHOWN_CHARACTERS) || undefined;
    if (!url) {
      if (isQrCode) findings.set('qr', { code: 'qr-code' });
      continue;
    }
    const chain = unwrapped(url);
    const hosts = chain.map(hostOf);
    const host = hosts.at(-1)!;
    const trick =
      showsAnother({ ...link, shown }, chain, mail) ??
      chain.map(beforeAt).find(Boolean) ??
      hosts.map(trickOf).find((found) => found && !isQuotedNumber(found, link, mail));
    const address = chain.length > 1 ? chain.at(-1)!.href : link.address.trim();
    (trick ? misleading : honest).set(`${address} ${shown}`, {
      ...link,
      address,
      shown,
      host,
      via: hosts.slice(0, -1),
    });
    if (trick) findings.set(trick.host, { code: 'link-misleads', ...trick, isQrCode });
    else if (isQrCode) findings.set(`qr ${host}`, { code: 'qr-code', host });
  }
  const resolved = [...misleading.values(), ...honest.values()];
  if (resolved.length + findings.size === 0) return reading;
  const firstOf = (wanted: Finding['code']): Finding[] =>
    [...findings.values()].filter(({ code }) => code === wanted).slice(0, MAX_FINDINGS);
  const tooMany: Gap[] =
    links.length > MAX_LINKS ? [{ code: 'limit', limit: 'links', max: MAX_LINKS }] : [];
  const known = new Set(reading.indicators?.map(({ value }) => value));
  const addresses = [...new Set(resolved.map(({ address }) => address))].slice(0, MAX_INDICATORS);
  const indicators = addresses
    .filter((value) => !known.has(value))
    .map((value): Indicator => ({ kind: 'url', value }));
  const sites = [...new Set(resolved.map(({ host }) => siteOf(host)))];
  return {
    ...reading,
    findings: [...(reading.findings ?? []), ...firstOf('link-misleads'), ...firstOf('qr-code')],
    gaps: [...(reading.gaps ?? []), ...tooMany],
    facts: {
      ...reading.facts,
      ...(resolved.length > 0 && {
        links: { listed: resolved.slice(0, MAX_LISTED_LINKS), count: resolved.length, sites },
      }),
    },
    indicators: [...(reading.indicators ?? []), ...indicators],
  };
}
