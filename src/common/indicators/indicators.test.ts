import { describe, expect, test } from 'vitest';
import { indicatorsIn, locateIndicators, MAX_INDICATORS } from './indicators.ts';

const valuesIn = (text) => indicatorsIn(text).map(({ value }) => value);

// From BIP 173, BIP 350 and EIP-55, the first block's address, and Monero's general fund.
const WALLETS = [
  '1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa',
  'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4',
  'bc1p0xlxvlhemja6c4dqv22uapctqupfhlxm9h8z3k2e72q4k9hcz7vqzk5jj0',
  '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed',
  '44AFFq5kSiGBoZ4NMDwYtN18obc8AemS33DBLWs3H7otXft3XjrpDtQGv7SqSsaBYBb98uNbr2VBBEt7f2wfn3RVGQBEP3A',
];

describe('finds', () => {
  test.each([
    ['url', 'https://stage.example.com/a.exe?id=1', 'See (https://stage.example.com/a.exe?id=1).'],
    ['url', 'http://192.0.2.7:8080/x', "iwr 'http://192.0.2.7:8080/x'|iex"],
    ['url', 'http://c2.invalid', 'http://c2.invalidunexpected end of file'],
    ['url', 'https://microsoft.com@c2.invalid/', 'https://microsoft.com@c2.invalid/'],
    ['url', 'https://microsoft.com.c2.invalid/a.crt', 'https://microsoft.com.c2.invalid/a.crt'],
    ['domain', 'c2.example.org', 'ping c2.example.org -n 1'],
    ['domain', 'c2.example', 'host = "c2.example";'],
    ['domain', 'c2.invalid:4444', 'connect to c2.invalid:4444 now'],
    ['domain', 'files.invalid', 'copy \\\\files.invalid\\share\\a .'],
    ['domain', 'www.example.museum', 'see www.example.museum for more'],
    ['domain', 'example.museum', 'copy \\\\example.museum\\share\\a .'],
    ['email', 'pay.me@example.museum', 'Write to pay.me@example.museum.'],
    ['ip', '10.0.0.5:4444', 'to 10.0.0.5:4444'],
    ['ip', '203.0.113.9', 'nc 203.0.113.9 80'],
    ['email', 'pay.me@example.org', 'Write to <pay.me@example.org>.'],
    ['registry', 'HKCU\\Software\\Demo', 'reg add HKCU\\Software\\Demo /v x'],
    ['registry', 'HKLM:\\Software\\Windows NT\\Demo', 'cd "HKLM:\\Software\\Windows NT\\Demo"'],
    ['registry', 'Software\\Demo\\Run', 'Software\\Demo\\Run'],
    ['pdb', 'C:\\My work\\stub.pdb', 'in C:\\My work\\stub.pdb today'],
    ...WALLETS.map((wallet) => ['wallet', wallet, `Pay ${wallet}.`]),
  ])('the %s %s', (kind, value, text) => {
    expect(locateIndicators(text)).toEqual([{ kind, value, offset: text.indexOf(value) }]);
  });
});

test.each(WALLETS)('refuses %s with one character changed', (wallet) => {
  expect(valuesIn(`${wallet.slice(0, 12)}7${wallet.slice(13)}`)).toEqual([]);
});

test.each([
  'http://subca.ocsp-certum.com02',
  'http://crl3.digicert.com/sha2-assured-cs-g1.crl05 http://ocsp.sectigo.com0#',
  'xmlns="http://schemas.microsoft.com/SMI/2005/WindowsSettings" http://www.w3.org/2001/XMLSchema',
  'http://%s/%s http://localhost:8080/ 127.0.0.1:80',
  '"setup.py" "libdl.so" "date.today" utils.cc:120 logo@large.png "C:\\\\tools\\\\viewer.app\\\\a"',
  'http://[::1]:8080/ http://2130706433/',
  'System.Net COMMAND.COM style.top = logger.info(pattern.test(x))',
  'version="6.0.0.0" 1.3.6.1.5.5.7 2.5.4.3 Chrome/91.0.44.12 300.1.2.3:80',
  'github.com/spf13/cobra.(*Command).Execute C:\\Program Files\\Software\\a',
])('leaves out %s', (text) => {
  expect(valuesIn(text)).toEqual([]);
});

test('lists each once, and only so many', () => {
  const urls = Array.from({ length: 1000 }, (_, i) => `http://a.invalid/${i >> 1}`);
  expect(valuesIn(urls.join(' '))).toEqual([...new Set(urls)].slice(0, MAX_INDICATORS));
});

test.each(['a.', 'a@', '1.', 'http://', 'c:\\', 'Software\\A ', 'a-'])(
  'gets through a long repeat of %s',
  (unit) => {
    expect(valuesIn(unit.repeat(50_000)).length).toBeLessThan(3);
  },
);
