// Undoes the redirects that mail filters and large sites put around a link. Nothing is looked up.
import { getDomainWithoutSuffix, parse } from 'tldts';
import { asText, fromBase64 } from '../../bytes/bytes.ts';

const MAX_WRAPPERS = 8;
/** Proofpoint writes `**A` for two moved characters, `**B` for three, and so on. */
const RUN_LENGTHS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

const parameter =
  (path: RegExp, ...names: string[]) =>
  ({ pathname, searchParams }: URL): string | null =>
    path.test(pathname)
      ? (names.map((name) => searchParams.get(name)).find(Boolean) ?? null)
      : null;

export function percentDecoded(text: string): string {
  return new URLSearchParams(`a=${text.replaceAll('+', '%2B').replaceAll('&', '%26')}`).get('a')!;
}

const fromUrlSafeBase64 = (digits: string): Uint8Array =>
  fromBase64(digits.replaceAll('-', '+').replaceAll('_', '/'));

/** Version 3 keeps the address, but moves some of its characters to a list at the end. */
function proofpoint(url: URL): string | null {
  const written = url.searchParams.get('u');
  if (url.pathname.startsWith('/v1/')) return written;
  if (url.pathname.startsWith('/v2/') && written) {
    return percentDecoded(written.replaceAll('-', '%').replaceAll('_', '/'));
  }
  // Only the first mark is tried, so that an address full of them takes linear time.
  const wrapped = url.href.slice(url.href.indexOf('/v3/__'));
  const [, address, moved] = /^\/v3\/__(.+?)__;([\w-]*)/.exec(wrapped) ?? [];
  if (!address) return null;
  const whole = moved.length % 4 === 1 ? moved.slice(0, -1) : moved;
  const characters = [...new TextDecoder().decode(fromUrlSafeBase64(whole))];
  return address.replace(/\*(?:\*([\w-]))?/g, (_, run?: string) =>
    characters.splice(0, run ? RUN_LENGTHS.indexOf(run) + 2 : 1).join(''),
  );
}

const safeLinks = ({ hostname, searchParams }: URL): string | null =>
  hostname.includes('safelinks.') ? searchParams.get('url') : null;

function google(url: URL): string | null {
  const [, secure, rest] = /^\/amp\/(s\/)?(.+)/.exec(url.pathname) ?? [];
  return rest
    ? `http${secure ? 's' : ''}://${rest}${url.search}`
    : parameter(/^\/url$/, 'q', 'url')(url);
}

function bing(url: URL): string | null {
  const encoded = /^a1((?:[\w-]{4})*(?:[\w-]{2,3})?)$/.exec(parameter(/^\/ck\/a$/, 'u')(url) ?? '');
  return encoded && asText(fromUrlSafeBase64(encoded[1]));
}

/** By the name in the redirect's domain, since these services have many endings. */
const WRAPPERS = new Map<string, (url: URL) => string | null>(
  Object.entries({
    outlook: safeLinks,
    office365: safeLinks,
    office: parameter(/safelinks/, 'url'),
    proofpoint,
    urldefense: proofpoint,
    google,
    bing,
    youtube: parameter(/^\/redirect$/, 'q'),
    facebook: parameter(/^\/l\.php$/, 'u'),
    instagram: parameter(/^\/$/, 'u'),
    linkedin: parameter(/^\/(?:redir|safety)\//, 'url'),
    duckduckgo: parameter(/^\/l\/$/, 'uddg'),
    'slack-redir': parameter(/^\/link$/, 'url'),
    steamcommunity: parameter(/^\/linkfilter/, 'u', 'url'),
    cudasvc: parameter(/^\/url$/, 'a'),
    trendmicro: parameter(/clicktime/, 'url'),
    cisco: (url: URL) =>
      url.hostname.startsWith('secure-web.')
        ? percentDecoded(url.pathname.split('/')[2] ?? '')
        : null,
    awstrack: (url: URL) => percentDecoded(url.pathname.split('/')[2] ?? ''),
  }),
);

/** The services' own endings, where they have more than `com`. */
const REAL_ENDINGS: Partial<Record<string, RegExp>> = {
  google: /^(?:com|(?:com?\.)?[a-z]{2})$/,
  office: /^(?:com|net)$/,
  office365: /^(?:com|us)$/,
  urldefense: /^(?:com|us)$/,
  'slack-redir': /^net$/,
  awstrack: /^me$/,
};

/** The service whose name a redirect bears, if that is under an ending that anyone could have bought. */
export function borrowedWrapper({ hostname }: URL): string | null {
  const { domainWithoutSuffix: name, publicSuffix, isIcann } = parse(hostname);
  return name && isIcann && !(REAL_ENDINGS[name] ?? /^com$/).test(publicSuffix!) ? name : null;
}

/** Null for anything but a web address. It is read as a browser would read it. */
export function webAddress(text: string | null): URL | null {
  const url = text && URL.canParse(text) ? new URL(text) : null;
  return url && /^(?:https?|ftp):$/.test(url.protocol) ? url : null;
}

/** The address and each one inside it. The last is where it leads. */
export function unwrapped(first: URL): URL[] {
  const chain = [first];
  for (let url: URL | null = first; chain.length <= MAX_WRAPPERS; chain.push(url)) {
    const unwrap = WRAPPERS.get(getDomainWithoutSuffix(url.hostname) ?? '');
    url = webAddress(unwrap?.(url) ?? null);
    if (!url) break;
  }
  return chain;
}
