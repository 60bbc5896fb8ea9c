// Internet shortcuts (.url): a few lines that name an address and an icon.
import { decodeText } from '../../bytes/text.ts';
import type { Finding } from '../finding.ts';
import type { Format } from '../format.ts';
import { extensionOf, runsWhenOpened } from '../names.ts';
import { isAppleDouble } from '../other/kinds.ts';
import { MAX_QUOTED_CHARACTERS } from '../script/limits.ts';
import { readText } from '../text.ts';
import { HANDLER, indicatorsOfAddresses, outsideShare, withoutPercentCodes } from './remote.ts';

/** Ordinary as links in a page or a document, but not as all that a file holds. */
const RISKY_SCHEME = /^(?:javascript|vbscript|ms-(?:word|excel|powerpoint)):/i;

const MAX_ADDRESSES = 1000;

function valuesOf(text: string, key: string): string[] {
  const lines = text.matchAll(new RegExp(`^[ \\t]{0,99}${key}[ \\t]{0,99}=(.*)`, 'gim'));
  return Array.from(lines, ([, value]) => value.trim());
}

function judge(addresses: string[], others: string[]): Finding {
  const host = [...addresses, ...others].map(outsideShare).find(Boolean);
  if (host) return { code: 'shortcut-remote', host };
  const risky = addresses.find((address) => HANDLER.test(address) || RISKY_SCHEME.test(address));
  const target = (risky ?? addresses[0] ?? '').slice(0, MAX_QUOTED_CHARACTERS);
  if (risky) return { code: 'shortcut-handler', target };
  const path = withoutPercentCodes(addresses[0])
    .replace(/^\w+:\/\/[^/]*/, '')
    .split(/[?#]/, 1)[0];
  return runsWhenOpened(path)
    ? { code: 'shortcut-to-program', target }
    : { code: 'shortcut-plain', target };
}

export const internetShortcut: Format = {
  recognise({ name, head }) {
    const isNamed = extensionOf(name) === 'url' && head.length > 0 && !isAppleDouble(head);
    const isOne = isNamed || /^\s{0,9}\[InternetShortcut\]/i.test(decodeText(head.subarray(0, 64)));
    return isOne ? { format: 'url', type: 'Internet shortcut', role: 'shortcut' } : null;
  },
  async read(file) {
    const { text, gaps } = await readText(file);
    const [addresses, icons, folders] = ['URL', 'IconFile', 'WorkingDirectory'].map((key) =>
      valuesOf(text, key),
    );
    if (addresses.length === 0)
      return { gaps: [{ code: 'damaged', fault: 'missing', part: 'address' }] };
    const [target, icon, workingFolder] = [addresses, icons, folders].map(([first]) =>
      first?.slice(0, 10 * MAX_QUOTED_CHARACTERS),
    );
    return {
      facts: { shortcut: { targets: [target], icon, workingFolder } },
      findings: [judge(addresses, [...icons, ...folders])],
      code: [{ text, language: 'cmd' }],
      links: addresses.map((address) => ({ address })),
      gaps,
      indicators: indicatorsOfAddresses(
        [...addresses, ...icons, ...folders].slice(0, MAX_ADDRESSES),
      ),
    };
  },
};
