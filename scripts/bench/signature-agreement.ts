// Compares the Authenticode check with osslsigncode's.
import { spawnSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { group, mean } from 'd3-array';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';
import { withFileSource } from '../../src/cli/disk.ts';
import { memorySource } from '../../src/bytes/byte-source.ts';
import { formatPercent } from '../../src/common/format.ts';
import { parseLayout, type PeLayout } from '../../src/formats/pe/parse.ts';
import pinned from '../../src/authenticode/roots.json';
import { readTable } from '../../src/authenticode/table.ts';
import { wordSignature } from '../../src/verdict/wording/signatures.ts';
import { checkSignature } from '../../src/testing/check-signature.ts';
import { corpusFile, readCorpusRows, type CorpusRow } from '../../training/corpus/rows.ts';
import { sampleByPublisher } from './sample-rows.ts';
import { Tally } from './tally.ts';

const FILES_A_PUBLISHER = 6;

interface Copy {
  name: string;
  bytes: Uint8Array;
  options?: string[];
}

/** With our roots, and with no revocation list fetched. */
async function osslsigncodeSays(folder: string, { bytes, options = [] }: Copy): Promise<string> {
  await writeFile(join(folder, 'file.exe'), bytes);
  const trust = ['-CAfile', 'roots.pem', '-TSA-CAfile', 'roots.pem', '-ignore-cdp', '-ignore-crl'];
  const run = spawnSync('osslsigncode', ['verify', ...trust, ...options, 'file.exe'], {
    cwd: folder,
    encoding: 'utf8',
  });
  if (run.error) throw run.error;
  if (run.stdout.includes('MISMATCH') || run.stderr.includes('PKCS7_verify:signature failure'))
    return 'broken';
  if (!run.stdout.includes('Calculated message digest')) return 'unreadable';
  return run.status === 0 ? 'trusted' : 'intact';
}

async function* copiesOf(bytes: Buffer, { directories, optional }: PeLayout): AsyncGenerator<Copy> {
  const table = directories.certificate!;
  const changedAt = (at: number): Uint8Array => bytes.with(at, bytes[at] ^ 1);
  yield { name: 'as shipped', bytes };
  const content = uniformInt(mersenne(bytes.length), optional.SizeOfHeaders, table.address - 1);
  yield { name: 'a byte of the program changed', bytes: changedAt(content) };

  // osslsigncode checks a signature's value only under a chain that it accepts, and the change
  // costs the time stamp, so it is told the time.
  const [{ signature }] = (await readTable(memorySource(bytes), table)).found;
  const [{ trusted, timeStamp }] = (await checkSignature(bytes)).signatures;
  if (typeof signature === 'string' || !trusted || !timeStamp) return;
  yield {
    name: 'a byte of the signature changed',
    bytes: changedAt(bytes.indexOf(signature.signer.signatureValue, table.address) + 1),
    options: ['-ignore-timestamp', '-time', String(Date.parse(timeStamp.time) / 1000)],
  };
}

async function compare(folder: string, signed: Map<CorpusRow, PeLayout>): Promise<void> {
  const roots = pinned.map(
    ({ certificate }) => new X509Certificate(Buffer.from(certificate, 'base64')),
  );
  await writeFile(join(folder, 'roots.pem'), roots.join(''));
  const tally = new Tally();
  for (const row of sampleByPublisher([...signed.keys()], FILES_A_PUBLISHER)) {
    for await (const copy of copiesOf(await readFile(corpusFile(row.sha256)), signed.get(row)!)) {
      const { trusted, status, summary } = await checkSignature(copy.bytes).then(wordSignature);
      const [ours, theirs] = [trusted ? 'trusted' : status, await osslsigncodeSays(folder, copy)];
      tally.add(`${copy.name}: we say ${ours}, osslsigncode says ${theirs}`);
      if (ours !== theirs)
        console.log(`${row.package} ${row.path}, ${copy.name}, ${theirs}: ${summary}`);
    }
  }
  tally.print();
}

async function survey(rows: CorpusRow[]): Promise<void> {
  const tally = new Tally();
  const trustedRows = new Set<CorpusRow>();
  for (const row of rows) {
    const { status, trusted, summary } = await checkSignature(
      await readFile(corpusFile(row.sha256)),
    ).then(wordSignature);
    tally.add(trusted ? 'trusted' : `${status}: ${summary}`);
    if (trusted) trustedRows.add(row);
  }
  tally.print();
  const publishers = [...group(rows, (row) => row.publisher).values()];
  const share =
    mean(publishers, (files) => mean(files, (row) => Number(trustedRows.has(row)))) ?? 0;
  console.log(
    `${trustedRows.size} of ${rows.length} signed files are trusted: ${formatPercent(share)} with each of ${publishers.length} publishers counted once.`,
  );
}

/** Checks every signed corpus file, and compares a sample and changed copies with osslsigncode. */
export async function signatureAgreement(): Promise<void> {
  const signed = new Map<CorpusRow, PeLayout>();
  const rows = readCorpusRows();
  const present = rows.filter(({ sha256 }) => existsSync(corpusFile(sha256)));
  console.log(`${present.length} of the corpus's ${rows.length} files are downloaded.`);
  for (const row of present) {
    const layout = await withFileSource(corpusFile(row.sha256), parseLayout);
    if (layout?.directories.certificate) signed.set(row, layout);
  }
  const folder = await mkdtemp(join(tmpdir(), 'bytelens-signatures-'));
  await compare(folder, signed).finally(() => rm(folder, { recursive: true }));
  await survey([...signed.keys()]);
}
