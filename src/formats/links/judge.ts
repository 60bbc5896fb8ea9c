// The one check of links: where each really leads, and whether it is made to mislead.
import { hasPublicSuffix } from '../../common/indicators/domains.ts';
import type { Indicator } from '../../common/indicators/indicator.ts';
import { MAX_INDICATORS } from '../../common/indicators/indicators.ts';
import { ipRangeOf, isLocalIp } from '../../common/indicators/ip-addresses.ts';
import type { Finding, Gap } from '../finding.ts';
import type { MailOrigin, Reading } from '../format.ts';
import { outsideShare } from '../lnk/remote.ts';
import { runsWhenOpened } from '../names.ts';
import type { Link, LinkTrick, ResolvedLink } from './codes.ts';
import { MAX_LINKS, MAX_SHOWN_CHARACTERS, MAX_LISTED_LINKS } from './find.ts';
import { imitatorOf, mixesAlphabets } from './imitation.ts';
import { isSameSite, KNOWN_SITES, siteOf } from './known-sites.ts';
import { hostNamedBy, hostOf, showsAnother } from './shown.ts';
import { borrowedWrapper, percentDecoded, unwrapped, webAddress } from './unwrap.ts';

const MAX_FINDINGS = 3;
const LIKE_A_DOCUMENT = /[^/]{1,200}\.(?:pdf|docx?|xlsx?|pptx?|jpe?g|png|txt)\s{0,200}\.\w{2,4}$/i;

/** Any trick in the host's own name. */
export function trickOfHost(host: string, ownDomains: string[] = []): LinkTrick | null {
  if (ipRangeOf(host))
    return isLocalIp(host) || host === '0.0.0.0' ? null : { trick: 'ip-address', host };
  const imitator = imitatorOf(host, ownDomains);
  if (imitator) return { trick: 'imitates', ...imitator };
  return mixesAlphabets(host) ? { trick: 'mixed-alphabets', host } : null;
}

function beforeAt(url: URL): LinkTrick | null {
  const user = url.username.toLowerCase();
  const [named] = /^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,24}\b/.exec(user) ?? [];
  const of =
    named && (hasPublicSuffix(named) || hostNamedBy(named))
      ? named
      : KNOWN_SITES.find(({ name, isWord }) => !isWord && name === user)?.domains[0];
  return of && !isSameSite(of, hostOf(url)) ? { trick: 'before-at', host: hostOf(url), of } : null;
}

/** Such a redirect need not pass the visitor on at all. */
function falseRedirect(chain: URL[]): LinkTrick | null {
  const url = chain.slice(0, -1).find(borrowedWrapper);
  return url
    ? { trick: 'imitates', how: 'ending', host: hostOf(url), of: borrowedWrapper(url)! }
    : null;
}

function disguisedFile(url: URL): LinkTrick | null {
  const [name] = LIKE_A_DOCUMENT.exec(percentDecoded(url.pathname.slice(-400))) ?? [];
  // A site may name a script after the kind of file that it handles, as in jquery.png.js.
  return name && runsWhenOpened(name) && !/\.js$/i.test(name)
    ? { trick: 'disguised-file', host: hostOf(url), name }
    : null;
}

/** Colleagues mail each other links to their own firm's shares. */
function mailedShare(address: string, mail?: MailOrigin): LinkTrick | null {
  const host = mail && outsideShare(address);
  return host && !mail.recipients.some((own) => isSameSite(own, host))
    ? { trick: 'share', host }
    : null;
}

/** People on mailing lists quote their servers by number, in plain sight. */
const isQuotedNumber = (
  { trick }: LinkTrick,
  { shown, isQrCode, isQuoted }: Link,
  mail?: MailOrigin,
): boolean =>
  trick === 'ip-address' &&
  shown === undefined &&
  !isQrCode &&
  (isQuoted === true || (mail?.bulk !== undefined && !mail.isForged));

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
      const share = mailedShare(link.address, mail);
      if (share) findings.set(share.host, { code: 'link-misleads', ...share, isQrCode });
      else if (isQrCode) findings.set('qr', { code: 'qr-code' });
      continue;
    }
    const chain = unwrapped(url);
    const hosts = chain.map(hostOf);
    const host = hosts.at(-1)!;
    const trick =
      falseRedirect(chain) ??
      showsAnother(shown ?? '', chain, mail) ??
      chain.map(beforeAt).find(Boolean) ??
      disguisedFile(chain.at(-1)!) ??
      hosts.map(trickOf).find((found) => found && !isQuotedNumber(found, link, mail));
    const address = chain.length > 1 ? chain.at(-1)!.href : link.address.trim();
    (trick ? misleading : honest).set(`${address} ${shown}`, {
      ...(isQrCode && { isQrCode }),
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
