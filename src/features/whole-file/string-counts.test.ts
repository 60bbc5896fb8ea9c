import fc from 'fast-check';
import { expect, it } from 'vitest';
import { magic } from '../../bytes/bytes.ts';
import { Automaton, MAX_STATES } from './automaton.ts';
import { StringCounts } from './string-counts.ts';
import { PATTERN_NAMES, PATTERNS } from './string-patterns.ts';

const hex = '[A-Fa-f0-9]{1,4}';
const octet = '(?:25[0-5]|2[0-4][0-9]|[01]?[0-9][0-9]?)';
/** As the authors define those that are written differently here. */
const DEFINITIONS = {
  ipv4_addr: new RegExp(`\\b(?:${octet}\\.){3}${octet}\\b`),
  ipv6_addr: new RegExp(
    `\\b(?:${hex}:){7}${hex}\\b|\\b(?:${hex}:){1,7}:\\b|\\b:${hex}(?::${hex}){1,6}\\b`,
  ),
  mac_addr: /\b(?:[0-9A-Fa-f]{2}[:-]){5}[0-9A-Fa-f]{2}\b/,
  btc_wallet: /[13][a-km-zA-HJ-NP-Z1-9]{25,34}/,
  url: /\b(?:http|https|ftp):\/\/[a-zA-Z0-9-._~:?#[\]@!$&'()*+,;=]+/,
  file_path: /\bC:\//,
  '.click(': /.click/i,
};
// prettier-ignore
const PIECES = [
  '\0', '\x1f', '\x80', '\x7f', ' ', '_', 'g', 'l', '1', '25', '6', '.', ':', '::', '/', 'aB', '0.1.255.',
  'ab:0f-', 'ab:0f-00:11:22:', '3abcdefghijkm', 'http://', 'ftp:/', 'C:', 'Click',
];

it('counts as the definitions do, however the text is cut', () => {
  const seen = new Set();
  const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 80, size: 'max' });
  const property = fc.property(texts, fc.integer({ min: 1, max: 60 }), (pieces, step) => {
    const text = pieces.join('');
    const counts = new StringCounts();
    for (let at = 0; at < text.length; at += step) counts.update(magic(text.slice(at, at + step)));
    counts.close();

    const strings = text.match(/[\x20-\x7f]{5,}/g) ?? [];
    expect([counts.count, counts.characters.reduce((a, b) => a + b)]).toEqual([
      strings.length,
      strings.join('').length,
    ]);
    for (const [name, definition] of Object.entries(DEFINITIONS)) {
      const holders = strings.filter((string) => definition.test(string)).length;
      expect(counts.patterns[PATTERN_NAMES.indexOf(name)], name).toBe(holders);
      if (holders > 0) seen.add(name);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
  expect(seen).toEqual(new Set(Object.keys(DEFINITIONS)));
});

it('has room for every state that any text can reach', () => {
  const automaton = new Automaton(Object.values(PATTERNS));
  for (
    let state = automaton.start;
    state < Math.min(automaton.matches.length, MAX_STATES);
    state++
  ) {
    for (let byte = 0x1f; byte < 0x80; byte++) automaton.learn(state, byte === 0x1f ? 0 : byte);
  }
  expect(automaton.matches.length).toBeLessThan(MAX_STATES);
});
