import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { qrPng } from '../../samples/qr-picture.ts';
import { archiveFixture } from '../../testing/archives.ts';
import {
  LINK_CARRIERS,
  LOOK_ALIKE,
  mailWith,
  qrJpeg,
  qrPdfOfSquares,
  qrPdfWithPicture,
} from '../../testing/links.ts';
import { scanBytes } from '../../testing/scan-bytes.ts';
import { trickOfHost } from './judge.ts';
import { KNOWN_SITES } from './known-sites.ts';
import { borrowedWrapper, unwrapped } from './unwrap.ts';

const reportOn = async (name, bytes) => (await scanBytes(name, bytes))[0];
const linkMail = (address, shown, options) =>
  reportOn('a.eml', mailWith(`<a href="${address}">${shown}</a>`, options));
const checked = (result) =>
  `Authentication-Results: mx.northwind.invalid; dmarc=${result} header.from=shop.invalid`;

describe.each(Object.entries(LINK_CARRIERS))('a link in %s', (name, build) => {
  it('raises an alarm that names the real site if it is a look-alike', async () => {
    const { verdict, indicators } = await reportOn(name, build(LOOK_ALIKE));
    expect(verdict.level).toBe('suspicious');
    expect(verdict.explanation).toContain('login.micros0ft.invalid');
    expect(indicators.map(({ value }) => value)).toContain(LOOK_ALIKE);
  });

  it('is only listed if it is honest', async () => {
    const { verdict, facts } = await reportOn(name, build('https://garden.invalid/roses'));
    expect(verdict.level).toBe('no-signs');
    expect(facts.links.sites).toEqual(['garden.invalid']);
  });
});

it.each([
  [
    'https://other.invalid/',
    'https://www.bank.invalid/',
    'shows www.bank.invalid, but goes to other.invalid',
  ],
  ['https://paypal.com@other.invalid/', 'Pay', 'starts with paypal.com, but goes to other.invalid'],
  [
    'https://paypal.com.other.invalid/',
    'Pay',
    'paypal.com.other.invalid, which starts like paypal.com',
  ],
  [
    'https://xn--pypal-4ve.invalid/',
    'Pay',
    'xn--pypal-4ve.invalid, which only looks like paypal.com',
  ],
  [
    'https://microsfot.invalid/',
    'Go',
    'microsfot.invalid, which is spelt almost like microsoft.com',
  ],
  ['https://northwnid.invalid/', 'Go', 'spelt almost like northwind.invalid'],
  ['https://other.invalid/?u=bank.invalid', 'www.bank.invalid', 'but goes to other.invalid'],
  ['https://other.invalid/a', 'Go to https://bank.invalid/a now', 'but goes to other.invalid'],
  ['https://paypal@other.invalid/', 'Pay', 'starts with paypal.com, but goes to other.invalid'],
  ['https://apple-id-verify.invalid/', 'Go', 'uses the name of apple.com'],
  ['https://paypalsecure.invalid/', 'Go', 'uses the name of paypal.com'],
  ['https://dhl-redelivery.invalid/', 'Go', 'uses the name of dhl.com'],
  ['https://other.invalid/Invoice.pdf.exe', 'Go', 'looks like a document, but is a program'],
  ['file://other.invalid/share/a', 'Go', 'shared folder on other.invalid'],
  ['http://203.0.113.9/a', 'Go', 'bare number 203.0.113.9'],
  ['http://3405803785/a', 'Go', 'bare number 203.0.113.9'],
])('finds the trick in %s', async (address, shown, sentence) => {
  const { verdict } = await linkMail(address, shown);
  expect(verdict).toMatchObject({
    level: 'suspicious',
    explanation: expect.stringContaining(sentence),
  });
});

it('takes no real domain of a well-known site for a look-alike', () => {
  const hosts = KNOWN_SITES.flatMap(({ domains }) =>
    domains.flatMap((one) => [one, `login.${one}`]),
  );
  expect([...hosts, 'amazon.co.uk', 'www.google.de'].filter((host) => trickOfHost(host))).toEqual(
    [],
  );
});

// These are only parsed. The hosts are the services' own, because unwrapping goes by them.
it.each([
  'https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fa.invalid%2Fb%3Fc%3Dd&data=1',
  'https://urldefense.proofpoint.com/v2/url?u=https-3A__a.invalid_b-3Fc-3Dd&d=1',
  'https://urldefense.com/v3/__https://a.invalid/b?c*d__;PQ!!x$',
  'https://www.google.com/url?q=https://www.google.de/amp/s/a.invalid/b?c%3Dd',
])('unwraps %s', (wrapped) => {
  expect(unwrapped(new URL(wrapped)).at(-1).href).toBe('https://a.invalid/b?c=d');
});

it('leaves a Proofpoint address that only repeats its mark', () => {
  const wrapped = new URL(`https://urldefense.com${'/v3/__'.repeat(100_000)}`);
  expect(unwrapped(wrapped)).toHaveLength(1);
});

it('does not believe a redirect under an ending that anyone can buy', () => {
  const borrowed = (host) => borrowedWrapper(new URL(`https://${host}/url?q=https://a.invalid/`));
  expect(['google.xyz', 'google.de', 'google.com'].map(borrowed)).toEqual(['google', null, null]);
});

it.each([
  ['pasted text', `Your parcel is waiting: ${LOOK_ALIKE} Reply STOP`],
  ['pasted text', 'www.bank.invalid <https://other.invalid/>'],
  ['pasted text', 'javascript:alert(1)'],
  ['pasted text', 'search-ms:query=a&crumb=location:\\\\other.invalid\\a'],
  [
    'a.rtf',
    '{\\rtf1{\\field{\\*\\fldinst HYPERLINK "https://other.invalid/"}{\\fldrslt www.bank.invalid}}}',
  ],
])('raises an alarm on %s: %s', async (name, text) => {
  expect((await reportOn(name, new TextEncoder().encode(text))).verdict.level).toBe('suspicious');
});

describe('an e-mail', () => {
  const LIST = 'List-Id: <roses.lists.invalid>';
  const byServer = (results) => `Authentication-Results: mx.northwind.invalid; ${results}`;

  it.each([
    [[byServer('spf=pass smtp.mailfrom=lists.invalid; dmarc=fail'), LIST], 'no-signs'],
    [[byServer('dmarc=fail'), LIST], 'not-assessed'],
    [[byServer('spf=fail smtp.mailfrom=shop.invalid')], 'not-assessed'],
    [[byServer('dkim=none'), byServer('dmarc=fail')], 'suspicious'],
  ])('with %j is %s', async (headers, level) => {
    expect((await linkMail('https://shop.invalid/', 'Shop', { headers })).verdict.level).toBe(
      level,
    );
  });

  it('cannot excuse a false sign-in link by calling itself a newsletter', async () => {
    const headers = ['List-Unsubscribe: <https://shop.invalid/u>'];
    const { verdict } = await linkMail('https://other.invalid/a', 'www.bank.invalid/login', {
      headers,
    });
    expect(verdict.basis).toBe('link-misleads');
  });

  it('says that it is forged, and where its link goes', async () => {
    const { verdict } = await linkMail('https://other.invalid/', 'www.shop.invalid', {
      headers: [checked('fail')],
    });
    expect(verdict.explanation).toBe(
      'Your mail server says that this is not from shop.invalid. The link shows www.shop.invalid, but goes to other.invalid.',
    );
  });

  it('believes only the topmost check', async () => {
    const basisWith = async (...headers) =>
      (await linkMail('https://shop.invalid/', 'Shop', { headers })).verdict.basis;
    expect(await basisWith(checked('fail'), checked('pass'))).toBe('mail-forged');
    expect(await basisWith(checked('pass'), checked('fail'))).toBe('mail-plain');
  });

  it('says what was confirmed, and counts no body as a file', async () => {
    const { verdict, findings } = await linkMail('https://shop.invalid/', 'Shop', {
      headers: [checked('pass')],
    });
    expect(verdict.explanation).toBe(
      'Your mail server confirmed that it came from shop.invalid. Its links go to 1 site: shop.invalid.',
    );
    expect(verdict.advice).not.toMatch(/can open/);
    expect(findings.map(({ code }) => code)).not.toContain('holds');
  });

  it.each([
    ['a newsletter', 'https://count.invalid/1', ['List-Unsubscribe: <https://shop.invalid/u>']],
    ['the sender’s own counter', 'https://click.shop.invalid/1', []],
  ])('may count clicks through %s, unless it is forged', async (_, address, headers) => {
    const levelWith = async (more) =>
      (
        await linkMail(address, 'www.garden.invalid', { headers: [...more, ...headers] })
      ).findings.some(({ code }) => code === 'link-misleads');
    expect([await levelWith([]), await levelWith([checked('fail')])]).toEqual([false, true]);
  });

  it.each([
    'The password is <b>secret</b>.',
    'Use secret as the password.',
    'You need this password<br>secret',
  ])('is opened with the password in “%s”, which is a sign', async (body) => {
    const mail = mailWith(body, {
      attachments: { 'a.7z': archiveFixture('locked.7z') },
    });
    const { verdict, findings, gaps } = await reportOn('a.eml', mail);
    expect(findings.map(({ code }) => code)).toContain('mail-gives-password');
    expect([verdict.level, gaps]).toEqual(['suspicious', []]);
  });
});

it('reads QR codes of any size, angle and shade', async () => {
  const style = fc.record({
    pixelsPerSquare: fc.integer({ min: 4, max: 8 }),
    degrees: fc.integer({ min: 0, max: 359 }),
    isInverted: fc.boolean(),
  });
  const draw = fc.constantFrom(qrPng, qrJpeg, qrPdfOfSquares, (text) =>
    qrPdfWithPicture(text, 'DCT'),
  );
  const isRead = async (path, build, how) => {
    const address = `https://garden.invalid/${path}`;
    const { indicators } = await reportOn('code', build(address, how));
    return indicators.some(({ value }) => value === address);
  };
  await fc.assert(fc.asyncProperty(fc.stringMatching(/^[a-z]{1,80}$/), draw, style, isRead), {
    seed: 1,
    numRuns: 40,
  });
});
