// Addresses that make Windows contact a server outside the local network, or hand over to a program.
import type { Indicator } from '../../common/indicators/indicator.ts';
import { indicatorsIn } from '../../common/indicators/indicators.ts';
import { isLocalIp } from '../../common/indicators/ip-addresses.ts';

const SCHEME = /^(?:(?:mhtml:)?(?:https?|ftp):[\\/]{0,5}|(?:[a-z-]{2,20}:){0,2}[\\/]{2,5})/i;
const LONG_SHARE = /^(?:file:)?[\\/]{2,5}[?.][\\/]UNC[\\/]/i;
/** A port after `@` means WebDAV. Anything else before an `@` is a user's name. */
const WEBDAV_PORT = /(?:@(?:ssl|\d{1,5})){1,2}$/i;
const LOCAL_NAME = /\.(?:local|lan|internal|corp|home\.arpa)$/;
const MAX_ADDRESS_CHARACTERS = 2048;

/** These hand the address to a part of Windows that has been made to fetch or run what it names. */
export const HANDLER =
  /^(?:mhtml|script|search(?:-ms)?|ms-(?:msdt|appinstaller|its|officecmd)|its|mk):/i;

export const withoutPercentCodes = (address: string): string =>
  address.replace(/%([2-7][\da-f])/gi, (_, digits) => String.fromCharCode(parseInt(digits, 16)));

/** Null for a path on this computer or in its own network. */
export function outsideHost(written = ''): string | null {
  const address = withoutPercentCodes(written.trim().slice(0, MAX_ADDRESS_CHARACTERS)).replace(
    LONG_SHARE,
    '//',
  );
  if (!SCHEME.test(address) || /^file:\/{3}(?![\\/])/i.test(address)) return null;
  const [authority] = address.replace(SCHEME, '').split(/[\\/?#!\s]/, 1);
  const server = authority.replace(WEBDAV_PORT, '');
  const host = server
    .slice(server.lastIndexOf('@') + 1)
    .replace(/:\d{0,5}$/, '')
    .toLowerCase();
  // An IP address can be written as one number.
  const isOutside = /[^.]\.[^.]|^\d{8,}$|^0x|^\[/.test(host) || server !== authority;
  return isOutside && host && !LOCAL_NAME.test(host) && !isLocalIp(host) ? host : null;
}

/** The same, for a Windows share only. */
export function outsideShare(path = ''): string | null {
  return /^\s{0,99}(?:file:|[\\/]{2})/i.test(path) ? outsideHost(path) : null;
}

/** An address that is written too oddly to be an indicator still gives its host. */
export function indicatorsOfAddresses(addresses: string[]): Indicator[] {
  const found = indicatorsIn(addresses.join('\n'));
  const known = found.map(({ value }) => value.toLowerCase()).join('\n');
  const hosts = new Set(addresses.flatMap((address) => outsideHost(address) ?? []));
  const missed = [...hosts].filter((host) => !known.includes(host));
  return [...found, ...indicatorsIn(missed.map((host) => `"${host}"`).join('\n'))];
}
