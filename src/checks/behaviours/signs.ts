// The clues that no single phrase gives.
import type { Facts } from '../../verdict/finding.ts';
import type { Sign } from './rule.ts';
import type { Evidence } from './rule-set.ts';
import { isHidden } from './search/layer.ts';
import type { Sightings } from './search/search.ts';

/** Private, link-local and shared ranges are left out. */
const PUBLIC_NUMERIC_URL =
  /^\w+:\/\/(?!10\.|192\.168\.|169\.254\.|172\.(1[6-9]|2\d|3[01])\.|100\.|168\.63\.129\.16)[\d.]{7,15}(:|\/|$)/;
const ONION = /[a-z2-7]{16}\.onion\b/;
const MIN_RESOURCE_SHARE = 0.5;

export function signsOf(
  { indicators, fileSize }: Sightings,
  { dotnet }: Facts,
): Record<Sign, Evidence | undefined> {
  const urls = indicators.filter(({ kind }) => kind === 'url');
  const wallets = indicators.filter(({ kind }) => kind === 'wallet');
  const largest = dotnet?.resources.at(0);
  const obfuscation = dotnet?.obfuscation.find(({ sign }) => sign !== 'no-disassembly');
  return {
    'hidden-url': urls.find(isHidden),
    'numeric-url': urls.find(({ text }) => PUBLIC_NUMERIC_URL.test(text)),
    onion: indicators.find(({ text }) => ONION.test(text)),
    wallet: wallets.at(0),
    wallets: wallets.at(1),
    obfuscated: obfuscation && {
      text: obfuscation.sign === 'watermark' ? obfuscation.type : obfuscation.sign,
    },
    'mostly-resource':
      largest && largest.size > MIN_RESOURCE_SHARE * fileSize
        ? { text: largest.name, offset: largest.offset, size: largest.size, encoding: 'ascii' }
        : undefined,
  };
}
