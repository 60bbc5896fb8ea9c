import { createHash, X509Certificate } from 'node:crypto';
import { inflateSync } from 'node:zlib';
import { Constructed, fromBER, OctetString, Sequence } from 'asn1js';
import fc from 'fast-check';
import { getCrypto } from 'pkijs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { viewOf } from '../bytes/bytes.ts';
import { ascii, buildPe, concat, HEADER_BYTES, words } from '../samples/writer/build-pe.ts';
import { checkSignature } from '../testing/check-signature.ts';
import { wordSignature } from '../verdict/wording/signatures.ts';
import pinned from './roots.json';
import { loadRoots } from './roots.ts';
import reference from './signed.reference.json';

// scripts/evidence/signature-fixtures.ts signs these with osslsigncode, under a test root.
const file = (name) =>
  new Uint8Array(inflateSync(Buffer.from(reference.files[name].deflated, 'base64')));
const rootsFor = (purposes) => loadRoots([{ name: 'Test', certificate: reference.root, purposes }]);
const roots = rootsFor({ codeSigning: {}, timeStamping: {} });
const check = (bytes, options) => checkSignature(bytes, { roots, ...options }).then(wordSignature);

const TABLE = buildPe().length;
const DIRECTORY = 0x80 + 152;
const flipped = (bytes, at) => bytes.with(at, bytes[at] ^ 1);
const tableOf = (name) => file(name).subarray(TABLE);
const withTable = (table) => buildPe({ directories: { 4: [TABLE, table.length] }, trailer: table });
function entry(content) {
  const padding = new Uint8Array(-content.length & 7);
  return concat(words(4, [8 + content.length]), words(2, [0x200, 2]), content, padding);
}

const childrenOf = (node) => node.valueBlock.value;

/** A fixture whose signature `edit` has changed. */
function edited(name, edit) {
  const parts = (fixture) => {
    const message = fromBER(tableOf(fixture).slice(8), { parseEmbedded: false }).result;
    const data = childrenOf(childrenOf(childrenOf(message)[1])[0]);
    const signer = childrenOf(childrenOf(data.at(-1))[0]);
    return { message, certificates: childrenOf(data[3]), signer };
  };
  const own = parts(name);
  edit(own, parts);
  return withTable(entry(new Uint8Array(own.message.toBER())));
}

afterEach(() => vi.restoreAllMocks());

describe('a sound signature', () => {
  it.each(['trusted', 'ecdsa', 'pageHashes', 'counterSigned'])('is trusted: %s', async (name) => {
    expect(reference.files[name].osslsigncodeTrusts).toBe(true);
    expect(await check(file(name))).toMatchObject({
      status: 'intact',
      trusted: true,
      summary: expect.stringContaining('signed by'),
      unsignedBytes: 0,
      signatures: [{ signer: { issuer: 'Code CA' }, root: 'Test', timeStamp: { verified: true } }],
    });
  });

  it('reads the same in chunks of any size', async () => {
    const whole = await check(file('trusted'));
    for (const chunkBytes of [1, 7, 217]) {
      expect(await check(file('trusted'), { chunkBytes })).toEqual(whole);
    }
  });

  it('hashes the data before the table, for each of two signatures', async () => {
    const bytes = file('twoSignatures');
    expect(await check(bytes)).toMatchObject({
      status: 'intact',
      trusted: true,
      signatures: [
        { nested: false, digestAlgorithm: 'SHA-1', digestMatches: true, trusted: false },
        { nested: true, digestAlgorithm: 'SHA-256', digestMatches: true, trusted: true },
      ],
    });
    const changed = await check(flipped(bytes, TABLE + 3));
    expect(changed.signatures.map(({ digestMatches }) => digestMatches)).toEqual([false, false]);
  });

  it('may share the table with other entries and with zeros', async () => {
    const table = concat(tableOf('selfSigned'), tableOf('trusted'), new Uint8Array(64));
    const { trusted, signatures } = await check(withTable(table));
    expect([trusted, signatures.map((found) => found.trusted)]).toEqual([true, [false, true]]);
  });
});

describe('an intact signature that proves no name', () => {
  it.each([
    ['selfSigned', 'self-signed'],
    ['otherRoot', 'does not come from an authority'],
    ['tls', 'certificate is not meant for signing programs'],
    ['noUsage', 'certificate is not meant for signing programs'],
    ['underTlsCa', 'authority that is not meant'],
    ['underLeaf', 'not allowed to issue'],
    ['underCrlOnlyCa', 'not allowed to issue'],
    ['tooDeep', 'not allowed to issue'],
    ['expired', 'expired or not yet valid'],
    ['unstamped', 'no verified time stamp'],
    ['otherClock', 'no verified time stamp'],
    ['selfStamped', 'no verified time stamp'],
    ['sha1', 'no verified time stamp'],
    ['sha1Certificate', 'SHA-1'],
    ['shortKey', 'too short'],
    ['lifetime', 'expires with its certificate'],
    ['unknownCritical', 'conditions'],
    ['blob', 'does not cover'],
  ])('only claims one: %s', async (name, why) => {
    const { status, trusted, summary } = await check(file(name));
    expect([status, trusted]).toEqual(['intact', false]);
    expect(summary).toMatch(new RegExp(`claims to be .*${why}`));
  });

  it('needs a pinned root that serves the purpose at that time', async () => {
    const retired = (term) => ({ codeSigning: { [term]: '2020-01-01' }, timeStamping: {} });
    const limited = [{ codeSigning: {} }, { timeStamping: {} }];
    for (const purposes of [...limited, retired('issuedBefore'), retired('usedBefore')]) {
      expect((await check(file('trusted'), { roots: rootsFor(purposes) })).trusted).toBe(false);
    }
    expect((await checkSignature(file('trusted'))).trusted).toBe(false);
  });

  it('cannot take a name by rewriting its certificate', async () => {
    const bytes = Buffer.from(file('trusted'));
    bytes.write('Microsoft', bytes.indexOf('Publisher'));
    const { trusted, summary } = await check(new Uint8Array(bytes));
    expect([trusted, summary]).toEqual([false, expect.stringContaining('claims to be Microsoft')]);
  });

  it.each(['trusted', 'counterSigned'])("cannot borrow %s's time stamp", async (lender) => {
    const bytes = edited('ecdsa', ({ signer, certificates }, parts) => {
      signer.splice(-1, 1, parts(lender).signer.at(-1));
      certificates.push(...parts(lender).certificates);
    });
    const [{ trusted, timeStamp }] = (await check(bytes)).signatures;
    expect([trusted, timeStamp.problem]).toEqual([
      false,
      expect.stringContaining('does not match'),
    ]);
  });
});

describe('hidden data', () => {
  const payload = ascii('hidden'.repeat(20));
  const filler = (size) =>
    new Sequence({ value: [new OctetString({ valueHex: new Uint8Array(size) })] });
  const crls = (value) => new Constructed({ idBlock: { tagClass: 3, tagNumber: 1 }, value });
  const dataOf = (message) => childrenOf(childrenOf(childrenOf(message)[1])[0]);

  it.each([
    ['in the entry', withTable(entry(concat(tableOf('trusted').subarray(8), payload)))],
    ['behind the entry', withTable(concat(tableOf('trusted'), payload))],
    ['by the megabyte', withTable(concat(tableOf('trusted'), new Uint8Array(5e6).fill(7)))],
    ['as a certificate', edited('trusted', (own) => own.certificates.push(filler(5000)))],
    ['as many', edited('trusted', (own) => own.certificates.push(...Array(12).fill(filler(3000))))],
    ['as a CRL', edited('trusted', (own) => dataOf(own.message).splice(4, 0, crls([filler(9)])))],
  ])('%s leaves the file intact but costs the trust', async (_, bytes) => {
    const { status, trusted, unsignedBytes, signatures } = await check(bytes);
    expect([status, trusted, signatures[0].trusted]).toEqual(['intact', false, false]);
    expect(unsignedBytes).toBeGreaterThan(0);
  });

  it('behind the table breaks the signature', async () => {
    expect((await check(concat(file('trusted'), payload))).status).toBe('broken');
  });

  it('cannot shift the code by moving the table into it', async () => {
    const [bytes, at] = [file('trusted'), HEADER_BYTES + 8];
    const moved = concat(bytes.subarray(0, at), tableOf('trusted'), bytes.subarray(at, TABLE));
    viewOf(moved).setUint32(DIRECTORY, at, true);
    expect(await check(moved)).toMatchObject({
      status: 'broken',
      signatures: [{ digestMatches: true }],
    });
  });
});

describe('a changed file', () => {
  it('is broken, unless only its checksum changed', async () => {
    for (const at of [2, 0x80 + 87, 0x80 + 92, DIRECTORY - 1, DIRECTORY + 8, TABLE - 1]) {
      const { status, signatures } = await check(flipped(file('trusted'), at));
      expect([status, signatures[0].digestMatches]).toEqual(['broken', false]);
    }
    expect((await check(flipped(file('trusted'), 0x80 + 88))).trusted).toBe(true);
  });

  it('is broken if the signed digest was rewritten to fit', async () => {
    const digestOf = (bytes) =>
      createHash('sha256')
        .update(bytes.subarray(0, 0x80 + 88))
        .update(bytes.subarray(0x80 + 92, DIRECTORY))
        .update(bytes.subarray(DIRECTORY + 8, TABLE))
        .digest();
    const forged = Buffer.from(flipped(file('trusted'), HEADER_BYTES));
    forged.set(digestOf(forged), forged.indexOf(digestOf(file('trusted'))));
    expect(await check(new Uint8Array(forged))).toMatchObject({
      status: 'broken',
      signatures: [{ digestMatches: true, signatureMatches: false }],
    });
  });

  it('is broken if it is cut short within the table', async () => {
    expect((await check(file('trusted').subarray(0, TABLE + 900))).status).toBe('broken');
  });

  it('never gains trust in another name, whatever happens to the table', async () => {
    const bytes = file('trusted');
    const [{ signer }] = (await check(bytes)).signatures;
    const change = fc.tuple(fc.integer({ min: TABLE, max: bytes.length - 1 }), fc.nat(255));
    const holds = async ([at, value]) => {
      const { trusted, signatures } = await check(bytes.with(at, value));
      if (trusted) expect(signatures[0].signer.subject).toBe(signer.subject);
    };
    await fc.assert(fc.asyncProperty(change, holds), { seed: 1, numRuns: 100 });
  }, 60_000);
});

describe('what cannot be checked', () => {
  it('tells no signature from one that is gone', async () => {
    expect((await check(buildPe())).status).toBe('none');
    expect((await check(file('trusted').subarray(0, TABLE))).status).toBe('unchecked');
  });

  it('leaves MD5 unchecked, but still sees a change', async () => {
    expect(await check(file('md5'))).toMatchObject({ status: 'unchecked', trusted: false });
    expect((await check(flipped(file('md5'), HEADER_BYTES))).status).toBe('broken');
  });

  it('does the same without WebCrypto', async () => {
    vi.spyOn(getCrypto(), 'subtle', 'get').mockReturnValue(undefined);
    expect(await check(file('trusted'))).toMatchObject({ status: 'unchecked', trusted: false });
    expect((await check(flipped(file('trusted'), HEADER_BYTES))).status).toBe('broken');
  });

  it('refuses to decode a huge identifier', async () => {
    const identifier = concat(Uint8Array.of(6, 0x83, 0x10, 0, 0), new Uint8Array(2 ** 20).fill(1));
    const { status, summary } = await check(withTable(entry(identifier)));
    expect([status, summary]).toEqual(['unchecked', expect.stringContaining('too large')]);
  });
});

it('pins self-signed roots, each with its SHA-256 and a source', () => {
  for (const { certificate, sha256, sources } of pinned) {
    const root = new X509Certificate(Buffer.from(certificate, 'base64'));
    expect(createHash('sha256').update(root.raw).digest('hex')).toBe(sha256);
    // Roots from the 1990s have no basic constraints.
    const mayIssue = root.ca || new Date(root.validFrom).getUTCFullYear() < 2000;
    expect([mayIssue, root.verify(root.publicKey), sources.length > 0]).toEqual([true, true, true]);
  }
  expect(loadRoots(pinned).filter(({ cert }) => cert.hasUncheckedTerms())).toEqual([]);
});

it.each([
  'SSL.com Code Signing RSA Root CA 2022',
  'HARICA Code Signing RSA Root CA 2021',
  'IdenTrust Commercial Root CA 1',
  'Certum Trusted Root CA',
  'Sectigo Public Code Signing Root E46',
])('pins %s for code signing', (name) => {
  expect(pinned.find((root) => root.name === name).purposes.codeSigning).toEqual({});
});
