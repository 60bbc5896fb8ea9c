import { describe, expect, it } from 'vitest';
import { fromBase64 } from '../../bytes/bytes.ts';
import { ascii, words } from '../../samples/writer/build-pe.ts';
import { archiveFixture, plainZip } from '../../testing/archives.ts';
import { buildCompoundFile } from '../../testing/build-compound-file.ts';
import { buildEml, outlookMessage } from '../../testing/mails.ts';
import { childHashes, gapCodes, sha256Of } from '../../testing/report-parts.ts';
import { scanBytes } from '../../testing/scan-bytes.ts';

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
    const [mail] = await scanBytes(name, build({ 'winmail.dat': words(4, [0x223e9f78]) }));
    expect(gapCodes(mail)).toContain('mail-envelope');
  });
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

it('stops at a mail of countless parts', async () => {
  const many = Object.fromEntries(Array.from({ length: 2001 }, (_, i) => [i, ascii('x')]));
  expect(gapCodes((await scanBytes('a.eml', buildEml(many)))[0])).toEqual(['limit']);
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
    ['damaged', withPart('Content-Transfer-Encoding: x-gzip64\n\nHello')],
    ['mail-envelope', withPart('Content-Type: message/partial; id=a; number=1\n\nHello')],
  ])('leaves the gap %s where one could be missed', async (gap, text) => {
    expect(gapCodes((await scan(text))[0])).toEqual([gap]);
  });
});
