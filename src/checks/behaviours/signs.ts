// The clues that no single phrase gives.
import { ipRangeOf, isLocalIp } from '../../common/indicators/ip-addresses.ts';
import type { Facts } from '../../formats/finding.ts';
import type { Sign } from './rule.ts';
import type { BehaviourEvidence } from './rule-set.ts';
import { isHidden } from './search/layer.ts';
import type { Matches } from './search/search.ts';

const NUMERIC_URL = /^\w+:\/\/([\d.]{7,15})(?::|\/|$)/;
/** Every machine in Azure asks this address for its settings. */
const AZURE_PLATFORM = '168.63.129.16';
const ONION = /[a-z2-7]{16}\.onion\b/;
const MIN_RESOURCE_SHARE = 0.5;

/** Private, link-local and shared ranges are left out. */
function isPublicNumericUrl(url: string): boolean {
  const host = NUMERIC_URL.exec(url)?.[1];
  if (!host || host === AZURE_PLATFORM) return false;
  return !isLocalIp(host) && ipRangeOf(host) !== 'carrierGradeNat';
}

export function signsOf(
  { indicators, fileSize }: Matches,
  { dotnet }: Facts,
): Record<Sign, BehaviourEvidence | undefined> {
  const urls = indicators.filter(({ kind }) => kind === 'url');
  const wallets = indicators.filter(({ kind }) => kind === 'wallet');
  const largest = dotnet?.resources.at(0);
  const obfuscation = dotnet?.obfuscation.find(({ sign }) => sign !== 'no-disassembly');
  return {
    'hidden-url': urls.find(isHidden),
    'numeric-url': urls.find(({ text }) => isPublicNumericUrl(text)),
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
