// Whether a host is made to pass for a well-known site, or for one that the reader knows.
import punycode from 'punycode/punycode.js';
import { parse } from 'tldts';
import unhomoglyph from 'unhomoglyph';
import type { Imitation, Imitator } from './codes.ts';
import { carriesNames, isKnownSite, KNOWN_SITES, siteOf, type KnownSite } from './known-sites.ts';

/** Shorter names are one letter away from too many others. */
const MIN_LETTERS = { imitated: 4, misspelt: 6 };
const LURES =
  /^(?:log[io]n|signin|secure|security|verify|verification|account|accounts|auth|sso|support|helpdesk|billing|update|confirm|password|recovery|unlock|alert|portal|webmail|mfa|id|365)$/;
/** Beside these, even a name that is an ordinary word means the firm. */
const STRONG_LURES = /^(?:log[io]n|signin|verify|verification|unlock|password|redelivery)$/;
/** Honest sites that happen to be one letter away from a well-known one. */
const NEIGHBOURS = new Set(['paypay', 'amazone']);

function readableHost(host: string): string {
  try {
    return punycode.toUnicode(host);
  } catch {
    // A browser would refuse it too.
    return host;
  }
}

/** Names that look alike have the same skeleton (Unicode's UTS 39, and the habits of phishing). */
function skeletonOf(name: string): string {
  const plain = unhomoglyph(name.normalize('NFKD').replace(/\p{M}/gu, '')).toLowerCase();
  return plain.replace(/[i1]/g, 'l').replaceAll('rn', 'm').replaceAll('vv', 'w');
}

/** How `name` differs from `real`, if by just one letter that was added, left out, changed or swapped. */
function slipBetween(name: string, real: string): 'doubled' | 'swapped' | 'other' | null {
  let at = 0;
  while (at < name.length && name[at] === real[at]) at++;
  const restsAgree = (own: number, theirs: number): boolean =>
    name.slice(at + own) === real.slice(at + theirs);
  if (at === 0 || name === real) return null;
  if (restsAgree(1, 0)) return name[at] === name[at - 1] || name[at] === '-' ? 'doubled' : 'other';
  if (restsAgree(2, 2) && name[at] === real[at + 1] && name[at + 1] === real[at]) return 'swapped';
  return restsAgree(0, 1) || restsAgree(1, 1) ? 'other' : null;
}

interface HostParts {
  name: string;
  skeleton: string;
  /** The labels before the registrable domain. */
  labels: string[];
  /** The whole host, cut at dots and hyphens. */
  words: string[];
}

const skeletons = new WeakMap<KnownSite, string>();

function imitationOf(
  { name, skeleton, labels, words }: HostParts,
  site: KnownSite,
): Imitation | null {
  if (name === site.name) return null;
  if (!skeletons.has(site)) skeletons.set(site, skeletonOf(site.name));
  const realSkeleton = skeletons.get(site)!;
  const isLongEnough = site.name.length >= MIN_LETTERS.imitated;
  if (isLongEnough && skeleton === realSkeleton) return 'letters';
  const slip = isLongEnough && !NEIGHBOURS.has(name) && slipBetween(name, site.name);
  const isDistinct = !site.isWord && site.name.length >= MIN_LETTERS.misspelt;
  if (slip && (isDistinct || (slip !== 'other' && !site.isWord))) return 'misspelling';

  const hasLure = words.some((word) => LURES.test(word));
  const [main] = site.domains;
  const spelt = `.${words.join('.')}.`;
  const isInFront = labels.includes(site.name);
  if (spelt.includes(`.${main}.`) || (isInFront && (isDistinct || hasLure))) {
    return isInFront ? 'subdomain' : 'extra-words';
  }
  const isJoinedToLure = (word: string): boolean =>
    word.includes(site.name) && LURES.test(word.replace(site.name, ''));
  if (isDistinct && words.some(isJoinedToLure)) return 'extra-words';
  if (words.includes(site.name)) {
    const isLuring = site.isWord ? words.some((word) => STRONG_LURES.test(word)) : hasLure;
    return isLuring ? 'extra-words' : null;
  }
  return isLongEnough && words.some((word) => skeletonOf(word) === realSkeleton) ? 'letters' : null;
}

const asKnownSite = (domain: string): KnownSite => ({
  name: domain.split('.')[0],
  domains: [domain],
  isWord: false,
});

/** `ownDomains` are the reader's own, such as the recipient's of an e-mail. */
export function imitatorOf(host: string, ownDomains: string[] = []): Imitator | null {
  const { domainWithoutSuffix, subdomain, domain } = parse(host);
  if (!domainWithoutSuffix || isKnownSite(host) || carriesNames(host)) return null;
  const own = ownDomains.map(siteOf).filter((one) => !isKnownSite(one));
  if (own.includes(domain!)) return null;
  const name = readableHost(domainWithoutSuffix);
  const labels = subdomain ? readableHost(subdomain).split('.') : [];
  const parts = {
    name,
    skeleton: skeletonOf(name),
    labels,
    words: [...labels, name].join('.').split(/[.-]/),
  };
  for (const site of KNOWN_SITES) {
    const how = imitationOf(parts, site);
    if (how) return { host, how, of: site.domains[0] };
  }
  for (const site of own.map(asKnownSite)) {
    const how = imitationOf(parts, site);
    // A firm's own name comes first in the addresses of all the services that it rents.
    const isRented = how === 'subdomain' && !`.${host}`.includes(`.${site.domains[0]}.`);
    if (how && !isRented) return { host, how, of: site.domains[0] };
  }
  return null;
}

/** No language mixes these alphabets within one word. */
export const mixesAlphabets = (host: string): boolean =>
  readableHost(host)
    .split(/[.-]/)
    .some(
      (word) =>
        /\p{Script=Latin}/u.test(word) &&
        /[\p{Script=Cyrillic}\p{Script=Greek}\p{Script=Armenian}]/u.test(word),
    );
