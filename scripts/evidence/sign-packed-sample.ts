// Signs the packed sample under a test root, for the browser test of a trusted signature.
import { X509Certificate } from 'node:crypto';
import { packedProgram } from '../../src/samples/programs.ts';
import { recordingOf } from './recording.ts';
import { TestAuthority } from './test-authority.ts';
import { writeJson } from './write-json.ts';

await TestAuthority.with(async (authority) => {
  await authority.issue('Test root', {
    extensions: ['basicConstraints=critical,CA:TRUE', 'keyUsage=keyCertSign'],
  });
  await authority.issue('Test publisher', {
    issuer: 'Test root',
    extensions: ['extendedKeyUsage=codeSigning'],
  });
  await authority.issue('Clock', {
    issuer: 'Test root',
    extensions: ['keyUsage=critical,digitalSignature', 'extendedKeyUsage=critical,timeStamping'],
    key: 'rsa',
  });
  const stamp = ['-TSA-certs', 'Clock.chain', '-TSA-key', 'Clock.key'];
  const program = packedProgram();
  await writeJson('e2e/support/packed-signing.json', {
    root: new X509Certificate(await authority.read('Test root.pem')).raw.toString('base64'),
    ...recordingOf(program, await authority.sign(program, 'Test publisher', ...stamp)),
  });
});
