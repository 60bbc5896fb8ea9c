import { describe, expect, it } from 'vitest';
import { asText, fromBase64, magic } from '../../bytes/bytes.ts';
import { ascii, concat, words } from '../../samples/writer/build-pe.ts';
import { archiveFixture, plainZip } from '../../testing/archives.ts';
import { buildCompoundFile } from '../../testing/build-compound-file.ts';
import { buildEml, buildSignedEnvelope, buildTnef, outlookMessage } from '../../testing/mails.ts';
import { childHashes, gapCodes, sha256Of } from '../../testing/report-parts.ts';
import { sampleBytes } from '../../testing/sample-bytes.ts';
import { scanBytes } from '../../testing/scan-bytes.ts';
import { utf16 } from '../../testing/stubs.ts';

const TOOL = archiveFixture('tool.exe');
const buildMsg = (attachments, more = {}) =>
  buildCompoundFile({ ...outlookMessage(attachments), ...more });

describe.each([
  ['a.eml', buildEml],
  ['a.msg', buildMsg],
])('%s', (name, build) => {
  it('gives its sender, subject and attachments', async () => {
    const reports = await scanBytes(name, build({ 'tool.exe': TOOL }));
    expect(reports[0].file.role).toBe('mail');
    expect(reports[0].facts.mail).toMatchObject({
      from: 'Büro <accounts@sender.invalid>',
      subject: 'Invoice 42',
      attachments: 1,
    });
    expect(childHashes(reports)['tool.exe']).toBe(await sha256Of(TOOL));
  });

  it('blames a disguised program in an attached zip', async () => {
    const [{ verdict }] = await scanBytes(
      name,
      build({ 'a.zip': plainZip({ 'Invoice.pdf.exe': TOOL }) }),
    );
    expect(verdict).toMatchObject({ outcome: 'warning', blame: `${name}/a.zip/Invoice.pdf.exe` });
  });

  it('leaves an envelope that it cannot open as a gap', async () => {
    const [mail] = await scanBytes(name, build({ 'message.rpmsg': words(4, [0x6004e876]) }));
    expect(gapCodes(mail)).toContain('mail-envelope');
  });

  it('is not cleared with an attached zip that holds only unknown data', async () => {
    const [mail] = await scanBytes(
      name,
      build({ 'a.zip': plainZip({ 'a.xyz': sampleBytes(200) }) }),
    );
    expect(mail.verdict).toMatchObject({ level: 'not-assessed', basis: 'holds-unexamined' });
  });

  it('is not cleared with an attachment of unknown kind, but is with a picture', async () => {
    const [unknown] = await scanBytes(name, build({ 'budget.qdf': sampleBytes(200) }));
    expect(unknown.verdict).toMatchObject({ level: 'not-assessed', basis: 'holds-unexamined' });
    const [picture] = await scanBytes(name, build({ 'logo.gif': ascii('GIF89a\x01\0\x01\0\0') }));
    expect(picture.verdict.level).toBe('no-signs');
  });

  it('opens winmail.dat', async () => {
    const reports = await scanBytes(
      name,
      build({ 'winmail.dat': buildTnef({ 'A long name.exe': TOOL }) }),
    );
    expect(childHashes(reports)['winmail.dat/A long name.exe']).toBe(await sha256Of(TOOL));
  });
});

describe.each(['a.eml', 'saved'])('a mail that was saved oddly as %s', (name) => {
  const MAIL = asText(buildEml({ 'tool.exe': TOOL })).replaceAll('\r\n', '\n');
  // prettier-ignore
  it.each(Object.entries({
    'a banner': `Microsoft Mail Internet Headers Version 2.0\n${MAIL}`,
    'a long banner': `${'Scanned at the gateway.\n\n'.repeat(500)}${MAIL}`,
    'blank lines': `\n\n${MAIL}`,
    'a wrapped subject': `Subject: a long\nsubject\n${MAIL}`,
    'a line without a colon': MAIL.replace('\n', '\nand others\n'),
    "Apple's wrapping": `${MAIL.length}  \n${MAIL}<?xml version="1.0"?><plist/>`,
    'a byte-order mark': `\xef\xbb\xbf${MAIL}`,
    'UTF-16': asText(Buffer.from(`\ufeff${MAIL}`, 'utf16le')),
    'doubled returns': MAIL.replaceAll('\n', '\r\r\n'),
    'doubled line ends': MAIL.replaceAll('\n', '\n\n'),
    'carriage returns': MAIL.replaceAll('\n', '\r'),
  }))('with %s gives its sender and its attachment', async (_, text) => {
    const reports = await scanBytes(name, magic(text));
    const mail = reports.find(({ facts }) => facts?.mail);
    expect(mail.facts.mail.from).toContain('accounts@sender.invalid');
    expect(reports.map(({ file }) => file.sha256)).toContain(await sha256Of(TOOL));
    expect(reports.flatMap(gapCodes)).toEqual([]);
  });
});

it.each(['headers', 'returned.eml'])(
  'clears a bounce that quotes only headers, as %s',
  async (name) => {
    const [headers] = asText(buildEml({ a: TOOL })).split('\r\n\r\n');
    const [bounce] = await scanBytes('a.eml', buildEml({ [name]: ascii(`${headers}\r\n\r\n`) }));
    expect(bounce).toMatchObject({ verdict: { level: 'no-signs' }, gaps: [] });
  },
);

it('does not clear a text whose MIME parts cannot be parsed', async () => {
  const text = 'Subject: a\nTo: b\n\n--x\nContent-Type: application/zip\n\nhello\n';
  const [mail] = await scanBytes('a.txt', ascii(text));
  expect(gapCodes(mail)).toEqual(['holds-unexamined']);
});

it('opens a message inside its signature', async () => {
  const signed = buildSignedEnvelope(buildEml({ 'tool.exe': TOOL }));
  const hashes = childHashes(await scanBytes('a.msg', buildMsg({ 'smime.p7m': signed })));
  expect(hashes['smime.p7m/signed content/tool.exe']).toBe(await sha256Of(TOOL));
});

it('keeps what comes before the damage in winmail.dat', async () => {
  const bytes = buildTnef({ 'a.exe': TOOL, 'b.exe': TOOL });
  const reports = await scanBytes('winmail.dat', bytes.subarray(0, -500));
  expect(childHashes(reports)['a.exe']).toBe(await sha256Of(TOOL));
  expect(gapCodes(reports[0])).toContain('damaged');
});

it("gives a .msg file's texts in its code page, and its addresses on the internet", async () => {
  const entry = concat(
    new Uint8Array(22),
    words(2, [0x8000]),
    utf16('Desk\0SMTP\0desk@other.invalid\0'),
  );
  const [{ facts }] = await scanBytes(
    'a.msg',
    buildCompoundFile({
      '__properties_version1.0': concat(new Uint8Array(32), words(4, [0x3ffd0003, 6, 1250, 0])),
      '__substg1.0_0037001E': magic('P\xf8\xedloha'),
      '__substg1.0_0C1A001E': ascii('Ann'),
      '__substg1.0_0C1F001E': ascii('/O=FIRM/OU=EXCHANGE/CN=ANN'),
      '__substg1.0_007D001E': ascii('From: Ann <ann@firm.invalid>\r\n'),
      '__substg1.0_004F0102': concat(words(4, [1, 0, entry.length]), entry),
    }),
  );
  expect(facts.mail).toMatchObject({
    subject: 'Příloha',
    from: 'Ann <ann@firm.invalid>',
    replyTo: 'Desk <desk@other.invalid>',
  });
});

it('judges the HTML that Outlook wraps in RTF as a page', async () => {
  const rtf = ascii(
    String.raw`{\rtf1\ansicpg1250\fromhtml1{\fonttbl{\f0 Arial;}}{\*\htmltag84 <p>}\htmlrtf {\b x}\htmlrtf0 \'f8\u8364?\{{\*\mhtmltag84 <i>}{\*\htmltag84 <form action="https://a.invalid"><input type=password>}}`,
  );
  const packed = concat(words(4, [rtf.length + 12, rtf.length]), ascii('MELA\0\0\0\0'), rtf);
  const reports = await scanBytes('a.msg', buildMsg({}, { '__substg1.0_10090102': packed }));
  const html = '<p>ř€{<form action="https://a.invalid"><input type=password>';
  expect(childHashes(reports)['message.html']).toBe(await sha256Of(html));
  expect(reports[0].verdict.blame).toContain('message.html');
});

it('knows mail by its headers, unless its name makes it run', async () => {
  expect((await scanBytes('saved', buildEml({})))[0].file.format).toBe('eml');
  expect((await scanBytes('a.bat', buildEml({})))[0].file.format).not.toBe('eml');
  expect((await scanBytes('memo', ascii('From: me\nTo: you\n\nHello\n')))[0].file.format).toBe(
    'text',
  );
});

it('makes a child of an HTML body, and opens a forwarded mail', async () => {
  const inner = buildEml({ 'tool.exe': TOOL }, '<b>inner</b>');
  const hashes = childHashes(await scanBytes('a.eml', buildEml({ 'b.eml': inner })));
  expect(Object.keys(hashes)).toEqual(
    expect.arrayContaining(['message.html', 'b.eml/message.html', 'b.eml/tool.exe']),
  );
});

it('stops at a mail of countless parts, and keeps those before the limit', async () => {
  const many = Array.from({ length: 2001 }, (_, i) => [i ? `${i}.txt` : 'a.pdf.bat', ascii('x')]);
  const [mail] = await scanBytes('a.eml', buildEml(Object.fromEntries(many)));
  expect(gapCodes(mail)).toEqual(['limit']);
  expect(mail).toMatchObject({
    verdict: { blame: 'a.eml/a.pdf.bat' },
    facts: { mail: { subject: 'Invoice 42' } },
  });
});

it('reads the date and a forwarded message of a .msg file', async () => {
  const reports = await scanBytes(
    'a.msg',
    buildMsg({ Forwarded: outlookMessage({ 'tool.exe': TOOL }) }),
  );
  expect(reports[0].facts.mail.date).toBe('2020-01-01T00:00:00.000Z');
  expect(childHashes(reports)['Forwarded/tool.exe']).toBe(await sha256Of(TOOL));
});

it('unpacks an RTF body, unless it claims to be longer than it is', async () => {
  // The first example in [MS-OXRTFCP].
  const packed = fromBase64('LQAAACsAAABMWkZ18cXHpwMACgByY3BnMTI1QjIK8yBoZWwJACBidwWwbGR9CoAPoA==');
  const scan = () => scanBytes('a.msg', buildMsg({}, { '__substg1.0_10090102': packed }));
  const rtf = ascii('{\\rtf1\\ansi\\ansicpg1252\\pard hello world}\r\n');
  expect(childHashes(await scan())['message.rtf']).toBe(await sha256Of(rtf));
  packed[3] = 0x7f;
  expect(gapCodes((await scan())[1])).toEqual(['damaged']);
});

describe('an attachment that mail programs show', () => {
  const HEADERS = 'From: a@sender.invalid\nTo: b@recipient.invalid\nSubject: Hello\n';
  const withPart = (part, ending = '\n--B--\n') =>
    `${HEADERS}Content-Type: multipart/mixed; boundary=B\n\n--B\n${part}${ending}`;
  const scan = (text, name = 'a.eml') => scanBytes(name, ascii(text));
  const SCRIPT = 'WScript.Echo("hi")';
  // As Python's binascii.b2a_uu writes it.
  const UUENCODED = 'begin 644 a.js\n25U-C<FEP="Y%8VAO*")H:2(I\n`\nend\n';

  it.each([
    ['of type text/plain', withPart(`Content-Type: text/plain; name=a.js\n\n${SCRIPT}`)],
    ['marked as inline', withPart(`Content-Disposition: inline; filename=a.js\n\n${SCRIPT}`)],
    [
      'with a second name',
      withPart(
        `Content-Type: x/y; name=a.js\nContent-Disposition: attachment; filename=a.txt\n\n${SCRIPT}`,
      ),
    ],
    ...[
      `filename=a.txt; filename*=utf-8''a%2Ejs`,
      'filename=a.txt; filename*0=a.; filename*1=js',
      'filename=a.txt; filename=a.js',
      'filename=a.txt\nContent-Disposition: attachment; filename=a.js',
    ].map((names) => [names, withPart(`Content-Disposition: attachment; ${names}\n\n${SCRIPT}`)]),
    [
      'uuencoded',
      withPart(
        `Content-Type: x/y; name=a.js\nContent-Transfer-Encoding: x-uuencode\n\n${UUENCODED}`,
      ),
    ],
    ['uuencoded in the body', `${HEADERS}\nHello\r\n${UUENCODED.replaceAll('\n', '\r\n')}Bye\n`],
  ])('is a child: %s', async (_, text) => {
    expect(childHashes(await scan(text))['a.js']).toBe(await sha256Of(SCRIPT));
  });

  it('is not seen in a sentence that starts as a uuencoded file does', async () => {
    const reports = await scan(`${HEADERS}\nWe will\nbegin 2027 with a plan.\nBest wishes\n`);
    expect(Object.keys(childHashes(reports))).toEqual(['message.txt']);
  });

  it('is found in a later message of a mailbox', async () => {
    const second = withPart(`Content-Type: x/y; name=a.js\n\n${SCRIPT}`);
    const reports = await scan(`From a\n${HEADERS}\nHello\n\nFrom b\n${second}`, 'Inbox');
    expect(childHashes(reports)['message 2.eml/a.js']).toBe(await sha256Of(SCRIPT));
  });

  it.each([
    ['truncated', withPart('\nHello', '')],
    ['damaged', `${withPart('\nHello')}--B\nContent-Type: x/y; name=a.js\n\n${SCRIPT}\n--B--\n`],
    ['damaged', withPart('\nHello').replace('\n--B', '\nContent-Type: x/y; name=a.js\n\n--B')],
    ['damaged', withPart('Content-Transfer-Encoding: x-gzip64\n\nHello')],
    ['mail-envelope', withPart('Content-Type: message/partial; id=a; number=1\n\nHello')],
  ])('leaves the gap %s where one could be missed', async (gap, text) => {
    expect(gapCodes((await scan(text))[0])).toEqual([gap]);
  });
});
