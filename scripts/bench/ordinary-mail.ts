// False alarms on ordinary mail and hosts, how many QR codes are read, and the time for one mail.
// SAMPLE_FOLDERS names the folders of mail, as PATH does. HOSTS names a file with a host on each line.
import { readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { walkFiles } from '../../src/cli/disk.ts';
import { formatPercent } from '../../src/common/format.ts';
import { trickOfHost } from '../../src/formats/links/judge.ts';
import { hostsOf } from '../../src/formats/script/read-code.ts';
import { seededRandom } from '../../src/ml/random.ts';
import { isFlagged } from '../../src/report/tally.ts';
import { qrPng, type QrStyle } from '../../src/samples/qr-picture.ts';
import { mailWith, qrJpeg, qrPdfOfSquares, qrPdfWithPicture } from '../../src/testing/links.ts';
import { scanBytes } from '../../src/testing/scan-bytes.ts';
import { raceMilliseconds } from './measure.ts';

const CODES_OF_EACH_KIND = 100;

const printShare = (what: string, count: number, total: number): void =>
  console.log(`${what}: ${count} of ${total} (${formatPercent(count / total)})`);

async function scanFolder(folder: string, hosts: Set<string>): Promise<void> {
  let [flagged, total] = [0, 0];
  for await (const path of walkFiles([folder])) {
    const [{ verdict, indicators }] = await scanBytes(path, readFileSync(path));
    for (const indicator of indicators)
      for (const host of hostsOf([indicator])) hosts.add(host.toLowerCase());
    total++;
    if (isFlagged(verdict.level)) console.log(`  ${++flagged}. ${path}: ${verdict.explanation}`);
  }
  printShare(`${folder}, suspicious or worse`, flagged, total);
}

async function readQrCodes(): Promise<void> {
  const random = seededRandom(1);
  const kinds: Record<string, (text: string, style: QrStyle) => Uint8Array> = {
    PNG: qrPng,
    JPEG: qrJpeg,
    rotated: (text, style) => qrJpeg(text, { ...style, degrees: 360 * random() }),
    'light on dark': (text, style) => qrPng(text, { ...style, isInverted: true }),
    'a picture in a PDF': (text) => qrPdfWithPicture(text, random() < 0.5 ? 'DCT' : 'Flate'),
    'squares in a PDF': qrPdfOfSquares,
  };
  for (const [kind, draw] of Object.entries(kinds)) {
    let read = 0;
    for (let i = 0; i < CODES_OF_EACH_KIND; i++) {
      const address = `https://garden.invalid/${random()
        .toString(36)
        .slice(2)
        .repeat(1 + (i % 20))}`;
      const [{ indicators }] = await scanBytes(
        'code',
        draw(address, { pixelsPerSquare: 3 + 5 * random() }),
      );
      read += Number(indicators.some(({ value }) => value === address));
    }
    printShare(`QR codes read, ${kind}`, read, CODES_OF_EACH_KIND);
  }
}

export async function ordinaryMail(): Promise<void> {
  const { SAMPLE_FOLDERS, HOSTS } = process.env;
  const hosts = new Set(HOSTS ? readFileSync(HOSTS, 'utf8').trim().split(/\s+/) : []);
  for (const folder of SAMPLE_FOLDERS?.split(delimiter) ?? []) await scanFolder(folder, hosts);
  const lookAlikes = [...hosts].filter(
    (host) => (trickOfHost(host)?.trick ?? 'ip-address') !== 'ip-address',
  );
  printShare(`Look-alike hosts (${lookAlikes.join(', ')})`, lookAlikes.length, hosts.size);
  await readQrCodes();
  const picture = qrJpeg('https://garden.invalid/', { pixelsPerSquare: 12, degrees: 9 });
  const mail = mailWith('<p>Roses <a href="https://garden.invalid/">here</a>'.repeat(300), {
    attachments: { 'a.jpg': picture, 'b.jpg': picture, 'c.jpg': picture },
  });
  const [time] = await raceMilliseconds(9, () => scanBytes('a.eml', mail));
  console.log(`A mail of ${mail.length} bytes with three pictures: ${time.toFixed(0)} ms`);
}
