// A trusted signature in the browser. No fixture has a public root, so the test pins its own.
import { inflateSync } from 'node:zlib';
import pinned from '../src/authenticode/roots.json' with { type: 'json' };
import reference from '../src/authenticode/signed.reference.json' with { type: 'json' };
import { expect, reportOf, test, verdict } from './support/app.ts';
import { upload } from './support/samples.ts';

test.use({ networks: false, serviceWorkers: 'block' });

test('a trusted signature answers for a file that scores high', async ({ app }) => {
  const bytes = inflateSync(Buffer.from(reference.files.trusted.deflated, 'base64'));
  const unknown = await reportOf(app, upload('signed.exe', bytes));
  expect(unknown.signature).toMatchObject({ status: 'intact', trusted: false });
  expect(unknown.verdict.detection.level).not.toBe('no-signs');
  expect(unknown.verdict.level).not.toBe('no-signs');

  const { certificate } = pinned.find(
    ({ purposes }) => JSON.stringify(purposes) === '{"codeSigning":{},"timeStamping":{}}',
  );
  await app.route('**/*.js', async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace(certificate, reference.root);
    await route.fulfill({ response, body });
  });
  await app.reload();
  const trusted = await reportOf(app, upload('signed.exe', bytes));
  expect(trusted.signature.trusted).toBe(true);
  expect(trusted.verdict.detection).toEqual(unknown.verdict.detection);
  expect(trusted.verdict.level).toBe('no-signs');
  await expect(verdict(app)).toContainText(trusted.signature.signatures[0].signer.name);
});
