// Signs small inert files with osslsigncode for the signature tests, and records its own verdicts.
import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { deflateSync } from 'node:zlib';
import { childrenOf, firstElement } from '../../src/authenticode/asn1.ts';
import { ascii, buildPe } from '../../src/samples/writer/build-pe.ts';
import { inertMsi, inertMsix } from './packages.ts';
import { TestAuthority, type CertificateSpec } from './test-authority.ts';
import { writeJson } from './write-json.ts';

const DAY_SECONDS = 86_400;
const CA = ['basicConstraints=critical,CA:true', 'keyUsage=critical,keyCertSign'];
const CODE = ['keyUsage=critical,digitalSignature', 'extendedKeyUsage=codeSigning'];
const STAMPS = ['keyUsage=critical,digitalSignature', 'extendedKeyUsage=critical,timeStamping'];

const filler = (bytes: number): string => `1.2.3.5=ASN1:UTF8String:${'x'.repeat(bytes)}`;

const AUTHORITIES: Record<string, CertificateSpec> = {
  Root: { extensions: CA },
  'Other root': { extensions: CA },
  'Code CA': {
    issuer: 'Root',
    extensions: ['basicConstraints=critical,CA:true,pathlen:0', 'extendedKeyUsage=codeSigning'],
  },
  'Too deep CA': { issuer: 'Code CA', extensions: CA },
  'TLS CA': { issuer: 'Root', extensions: [...CA, 'extendedKeyUsage=serverAuth'] },
  'No CA': { issuer: 'Root', extensions: ['basicConstraints=CA:false'] },
  'CRL-only CA': { issuer: 'Root', extensions: [CA[0], 'keyUsage=critical,cRLSign'] },
  Clock: { issuer: 'Root', extensions: STAMPS, key: 'rsa' },
  'Other clock': { issuer: 'Other root', extensions: STAMPS, key: 'rsa' },
  // As large as a real publisher's certificates together, and as the tag of a download.
  'Large publisher': { issuer: 'Code CA', extensions: [...CODE, filler(8000)] },
  Tag: { extensions: [filler(8206)] },
  Publisher: { issuer: 'Code CA', extensions: CODE, key: 'rsa' },
};

/** Each of these signs once, with a sound time stamp. */
const SIGNERS: Record<string, CertificateSpec> = {
  ecdsa: { issuer: 'Code CA', extensions: CODE },
  selfSigned: { extensions: CODE },
  otherRoot: { issuer: 'Other root', extensions: CODE },
  tls: { issuer: 'Root', extensions: ['extendedKeyUsage=serverAuth'] },
  noUsage: { issuer: 'Code CA', extensions: [CODE[0]] },
  underTlsCa: { issuer: 'TLS CA', extensions: CODE },
  underLeaf: { issuer: 'No CA', extensions: CODE },
  underCrlOnlyCa: { issuer: 'CRL-only CA', extensions: CODE },
  tooDeep: { issuer: 'Too deep CA', extensions: CODE },
  expired: { issuer: 'Code CA', extensions: CODE, days: 1 },
  shortKey: { issuer: 'Code CA', extensions: CODE, key: 'shortRsa' },
  sha1Certificate: { issuer: 'Code CA', extensions: CODE, digest: 'sha1' },
  lifetime: { issuer: 'Code CA', extensions: [`${CODE[1]},1.3.6.1.4.1.311.10.3.13`] },
  unknownCritical: { issuer: 'Code CA', extensions: [...CODE, '1.2.3.4=critical,ASN1:NULL'] },
};

function stampedBy(clock: string): string[] {
  const time = Math.floor(Date.now() / 1000) + 7 * DAY_SECONDS;
  return ['-TSA-certs', `${clock}.chain`, '-TSA-key', `${clock}.key`, '-TSA-time', String(time)];
}

/** osslsigncode gets old-style stamps from a server alone, so this runs one on loopback. */
async function counterSigned(
  authority: TestAuthority,
  bytes: Uint8Array,
  clock: string,
): Promise<Buffer> {
  const server = createServer(async (request, response) => {
    const [, content] = childrenOf(firstElement(Buffer.from(await text(request), 'base64')));
    await authority.write('stamped', childrenOf(childrenOf(content)[1])[0].content);
    await authority.run(
      'openssl',
      ...['cms', '-sign', '-binary', '-nodetach', '-nosmimecap', '-outform', 'DER'],
      ...['-signer', `${clock}.pem`, '-inkey', `${clock}.key`, '-in', 'stamped', '-out', 'stamp'],
    );
    response.setHeader('Content-Type', 'application/octet-stream');
    response.end((await authority.read('stamp')).toString('base64').replace(/.{1,64}/g, '$&\n'));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return authority.sign(bytes, 'Publisher', '-t', url).finally(() => server.close());
}

async function signPrograms(authority: TestAuthority): Promise<Record<string, Buffer>> {
  const [plain, stamp] = [buildPe(), stampedBy('Clock')];
  const publish = (bytes: Uint8Array, ...options: string[]): Promise<Buffer> =>
    authority.sign(bytes, 'Publisher', ...options);
  const withOverlay = buildPe({ wide: true, trailer: ascii('data behind the last section') });
  const files: Record<string, Buffer> = {
    trusted: await publish(plain, ...stamp),
    twoSignatures: await publish(await publish(withOverlay, '-h', 'sha1'), '-nest', ...stamp),
    pageHashes: await publish(plain, '-ph', '-h', 'sha384', ...stamp),
    unstamped: await publish(plain),
    otherClock: await publish(plain, ...stampedBy('Other clock')),
    counterSigned: await counterSigned(authority, plain, 'Clock'),
    selfStamped: await counterSigned(authority, plain, 'tls'),
    sha1: await publish(plain, '-h', 'sha1', ...stamp),
    md5: await publish(plain, '-h', 'md5', ...stamp),
    blob: await publish(plain, '-addUnauthenticatedBlob', ...stamp),
  };
  for (const name of Object.keys(SIGNERS))
    files[name] = await authority.sign(plain, name, ...stamp);
  return files;
}

/** Other places for a signature, and larger ones. */
async function signContainers(authority: TestAuthority): Promise<Record<string, Buffer>> {
  const [plain, msi, stamp] = [buildPe(), await inertMsi(), stampedBy('Clock')];
  const publish = (bytes: Uint8Array, ...options: string[]): Promise<Buffer> =>
    authority.sign(bytes, 'Publisher', ...options, ...stamp);
  const files: Record<string, Buffer> = {
    tagged: await publish(plain, '-ac', 'Tag.pem'),
    msi: await publish(msi),
    msiWithMetadata: await publish(msi, '-add-msi-dse'),
    msiTwice: await publish(await authority.sign(msi, 'Publisher', '-h', 'sha1'), '-nest'),
    msix: await publish(await inertMsix(false)),
    msixZip64: await publish(await inertMsix(true)),
  };
  for (const digest of ['sha256', 'sha384', 'sha512', 'sha256']) {
    const nest = files.fourSignatures ? ['-nest'] : [];
    const options = [...nest, '-h', digest, ...stamp];
    files.fourSignatures = await authority.sign(
      files.fourSignatures ?? plain,
      'Large publisher',
      ...options,
    );
  }
  return files;
}

async function record(
  authority: TestAuthority,
  path: string,
  signed: Record<string, Buffer>,
): Promise<void> {
  const files: Record<string, { osslsigncodeTrusts: boolean; deflated: string }> = {};
  for (const [name, bytes] of Object.entries(signed)) {
    await authority.write('check.exe', bytes);
    const trust = ['-CAfile', 'Root.pem', '-TSA-CAfile', 'Root.pem', '-ignore-cdp'];
    const osslsigncodeTrusts = await authority
      .run('osslsigncode', 'verify', ...trust, 'check.exe')
      .then(
        () => true,
        () => false,
      );
    files[name] = { osslsigncodeTrusts, deflated: deflateSync(bytes).toString('base64') };
  }
  const root = new X509Certificate(await authority.read('Root.pem')).raw.toString('base64');
  await writeJson(path, { root, files });
}

await TestAuthority.with(async (authority) => {
  for (const [name, spec] of Object.entries({ ...AUTHORITIES, ...SIGNERS })) {
    await authority.issue(name, spec);
  }
  await record(authority, 'src/authenticode/signed.reference.json', await signPrograms(authority));
  await record(
    authority,
    'src/authenticode/containers.reference.json',
    await signContainers(authority),
  );
});
