import { X509Certificate } from 'node:crypto';
import { inflateSync } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../bytes/byte-source.ts';
import { readCompoundFile } from '../bytes/compound-file.ts';
import { ascii, buildPe, concat, words } from '../samples/writer/build-pe.ts';
import { buildCompoundFile } from '../testing/build-compound-file.ts';
import { checkSignature } from '../testing/check-signature.ts';
import reference from './containers.reference.json';
import { checkMsiSignature } from './msi.ts';
import { checkMsixSignature } from './msix.ts';
import { loadRoots } from './roots.ts';
import { readTable } from './table.ts';

// scripts/evidence/signature-fixtures.ts signs these with osslsigncode, under a test root.
const file = (name) => inflateSync(Buffer.from(reference.files[name].deflated, 'base64'));
const purposes = { codeSigning: {}, timeStamping: {} };
const roots = loadRoots([{ name: 'Test', certificate: reference.root, purposes }]);
const msi = (bytes) => checkMsiSignature(memorySource(bytes), roots);
const msix = (bytes) => checkMsixSignature(memorySource(bytes), roots);
const program = (bytes) => checkSignature(bytes, { roots });
const TABLE = buildPe().length;

function changed(bytes, text, encoding = 'latin1') {
  const at = bytes.lastIndexOf(text, undefined, encoding);
  expect(at).toBeGreaterThanOrEqual(0);
  return bytes.with(at, bytes[at] ^ 1);
}

it.each([
  ['tagged', program, 1],
  ['fourSignatures', program, 4],
  ['msi', msi, 1],
  ['msiWithMetadata', msi, 1],
  ['msiTwice', msi, 2],
  ['msix', msix, 1],
  ['msixZip64', msix, 1],
])('trusts %s, as osslsigncode does', async (name, check, count) => {
  expect(reference.files[name].osslsigncodeTrusts).toBe(true);
  expect(await check(file(name))).toMatchObject({
    status: 'intact',
    trusted: true,
    unsignedBytes: 0,
    signatures: Array(count).fill({ digestMatches: true, signatureMatches: true }),
  });
});

it('gives copies of one signature no more room to hide data in', async () => {
  const table = concat(...Array(3).fill(file('tagged').subarray(TABLE)));
  const bytes = buildPe({ directories: { 4: [TABLE, table.length] }, trailer: table });
  expect(await program(bytes)).toMatchObject({
    trusted: false,
    unsignedBytes: expect.toSatisfy((n) => n > 30_000),
  });
});

it("gives the signer's thumbprint", async () => {
  const bytes = file('tagged');
  const { found } = await readTable(memorySource(bytes), { address: TABLE, size: Infinity });
  const { fingerprint } = new X509Certificate(
    Buffer.from(found[0].signature.signer.cert.parsed.toSchema().toBER()),
  );
  const [{ signer }] = (await program(bytes)).signatures;
  expect(signer.thumbprint).toBe(fingerprint.replaceAll(':', '').toLowerCase());
});

describe('an MSI file', () => {
  it.each(['small payload', 'large payload', 'inner payload', '\x84\x10\x0c\0'])(
    'is broken by a change to %j',
    async (text) => {
      for (const name of ['msi', 'msiWithMetadata']) {
        expect((await msi(changed(file(name), text))).status).toBe('broken');
      }
    },
  );

  it('is broken by a new name for a stream, if the signature covers names', async () => {
    const renamed = (name) => msi(changed(file(name), 'Inner', 'utf16le'));
    expect([(await renamed('msi')).status, (await renamed('msiWithMetadata')).status]).toEqual([
      'intact',
      'broken',
    ]);
  });

  it('loses its trust to appended data, but not to padding', async () => {
    const appended = await msi(concat(file('msi'), ascii('PK and so on')));
    expect(appended).toMatchObject({ status: 'intact', trusted: false, unsignedBytes: 12 });
    expect((await msi(concat(file('msi'), new Uint8Array(512)))).trusted).toBe(true);
  });

  it("cannot borrow another's signature", async () => {
    const { root } = await readCompoundFile(memorySource(file('msi')));
    const { name, open, size } = root.children.find(({ name }) => name.endsWith('Signature'));
    const borrower = buildCompoundFile({
      Binary: ascii('other'),
      [name]: await open().read(0, size),
    });
    expect((await msi(borrower)).status).toBe('broken');
  });

  it('may be unsigned, or too damaged to tell', async () => {
    expect((await msi(buildCompoundFile({ Binary: ascii('other') }))).status).toBe('none');
    expect((await msi(file('msi').subarray(0, 700))).status).toBe('unchecked');
  });
});

describe.each(['msix', 'msixZip64'])('a package: %s', (name) => {
  it('is broken by a change to a member or to the directory', async () => {
    for (const text of ['small payload', 'payload.txt']) {
      expect((await msix(changed(file(name), text))).status).toBe('broken');
    }
    expect((await msix(concat(file(name), words(4, [7])))).status).toBe('broken');
  });

  it('is broken once repacked, and unsigned without its signature', async () => {
    const members = unzipSync(file(name));
    expect((await msix(zipSync({ ...members, 'added.txt': ascii('new') }))).status).toBe('broken');
    delete members['AppxSignature.p7x'];
    expect((await msix(zipSync(members))).status).toBe('none');
  });
});

it.each([
  ['msiWithMetadata', msi, 2048],
  ['msixZip64', msix, 500],
])('answers whatever happens to the directory of %s', async (name, check, tailBytes) => {
  const bytes = file(name);
  const change = fc.tuple(
    fc.integer({ min: bytes.length - tailBytes, max: bytes.length - 1 }),
    fc.nat(255),
  );
  const holds = async ([at, value]) => {
    const { status, trusted } = await check(bytes.with(at, value));
    expect(!trusted || status === 'intact').toBe(true);
  };
  await fc.assert(fc.asyncProperty(change, holds), { seed: 1, numRuns: 30 });
});
