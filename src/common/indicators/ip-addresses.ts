// Tells what kind of IP address a host is, however the address is spelt.
import ipaddr from 'ipaddr.js';

/** The library throws inside for every other host, which is slow. */
const MAY_BE_IP = /^(?:\d[\da-fx.]*|\[.+\])$/i;
const LOCAL_RANGES = ['loopback', 'private', 'linkLocal', 'uniqueLocal', 'deprecatedSiteLocal'];

/** Four decimal numbers, with no leading zeros. */
export function isDottedIp(host: string): boolean {
  return MAY_BE_IP.test(host) && ipaddr.IPv4.isValidFourPartDecimal(host);
}

/** The library's name for the host's range, or null if it is no IP address. IPv6 is in brackets. */
export function ipRangeOf(host: string): string | null {
  if (!MAY_BE_IP.test(host)) return null;
  const address = host.startsWith('[') ? host.slice(1, -1) : host;
  return ipaddr.isValid(address) ? ipaddr.process(address).range() : null;
}

/** On this computer, or in its own network. */
export function isLocalIp(host: string): boolean {
  return LOCAL_RANGES.includes(ipRangeOf(host) ?? '');
}
