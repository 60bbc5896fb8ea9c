import { generateKeyPairSync, sign } from 'node:crypto';
import { OctetString } from 'asn1js';
import { AlgorithmIdentifier, PublicKeyInfo } from 'pkijs';
import { expect, it } from 'vitest';
import { ascii } from '../samples/writer/build-pe.ts';
import { digestNameOf, isSignedWith } from './algorithms.ts';

it("checks RSA with SHA-1 under the identifier in Microsoft's old certificates", async () => {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
  const key = PublicKeyInfo.fromBER(publicKey.export({ type: 'spki', format: 'der' }));
  const algorithm = new AlgorithmIdentifier({ algorithmId: '1.3.14.3.2.29' });
  const signature = new OctetString({ valueHex: sign('sha1', ascii('signed'), privateKey) });
  const holdsFor = (text) =>
    isSignedWith(key, {
      bytes: ascii(text),
      signature,
      algorithm,
      digest: digestNameOf(algorithm),
    });
  expect([await holdsFor('signed'), await holdsFor('other')]).toEqual([true, false]);
});
