// Signs two training samples with keys that are then thrown away. Run it when either changes.
import { unsignedInstaller } from '../../src/samples/installer.ts';
import { SUPPLIER, UPDATE_HOSTS } from '../../src/samples/invoice-story.ts';
import { ordinaryProgram } from '../../src/samples/programs.ts';
import { recordingOf } from './recording.ts';
import { TestAuthority } from './test-authority.ts';
import { writeJson } from './write-json.ts';

async function record(path: string, program: Uint8Array, signer: string): Promise<void> {
  const signed = await TestAuthority.with(async (authority) => {
    await authority.issue(signer, { key: 'rsa', extensions: ['extendedKeyUsage=codeSigning'] });
    return authority.sign(program, signer);
  });
  await writeJson(path, recordingOf(program, signed));
}

await record('src/samples/signing.json', ordinaryProgram(), 'Bytelens training sample');
await record(
  'src/samples/installer-signing.json',
  unsignedInstaller(UPDATE_HOSTS.installer),
  SUPPLIER,
);
