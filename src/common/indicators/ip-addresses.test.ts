import { expect, test } from 'vitest';
import { isDottedIp, isLocalIp } from './ip-addresses.ts';

test.each([
  ['10.0.0.5', true],
  ['172.31.0.1', true],
  ['169.254.0.1', true],
  ['0x7f000001', true],
  ['[fd00::1]', true],
  ['[::ffff:192.168.0.1]', true],
  ['172.32.0.1', false],
  ['192.0.2.7', false],
  ['3221225991', false],
  ['10.300.0.1', false],
  ['[fd::1]', false],
  ['10.a.invalid', false],
])('whether %s is local: %s', (host, isLocal) => {
  expect(isLocalIp(host)).toBe(isLocal);
});

test('a dotted address has four plain numbers below 256', () => {
  const hosts = ['192.0.2.7', '192.0.2', '192.0.02.7', '192.0.2.256', 'a.invalid'];
  expect(hosts.filter(isDottedIp)).toEqual(['192.0.2.7']);
});
