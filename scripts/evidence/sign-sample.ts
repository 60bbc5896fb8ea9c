// Signs the ordinary training sample with a key that is then thrown away. Run it when that changes.
import { ordinaryProgram } from '../../src/samples/programs.ts';
import { TestAuthority } from './test-authority.ts';
import { writeJson } from './write-json.ts';

const SIGNER = 'Bytelens training sample';

const program = ordinaryProgram();
const signed = await TestAuthority.with(async (authority) => {
  await authority.issue(SIGNER, { key: 'rsa', extensions: ['extendedKeyUsage=codeSigning'] });
  return authority.sign(program, SIGNER);
});
await writeJson('src/samples/signing.json', {
  changes: [...program.keys()].filter((i) => program[i] !== signed[i]).map((i) => [i, signed[i]]),
  table: signed.subarray(program.length).toString('base64'),
});
