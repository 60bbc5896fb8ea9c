// A trusted signature in the browser. No fixture has a public root, so the test pins its own.
import pinned from '../src/authenticode/roots.json' with { type: 'json' };
import { packedProgram } from '../src/samples/programs.ts';
import { withSignature } from '../src/samples/recorded-signature.ts';
import { expect, reportOf, test, verdict } from './support/app.ts';
import signing from './support/packed-signing.json' with { type: 'json' };
import { upload } from './support/samples.ts';

test.use({ networks: false, serviceWorkers: 'block' });

test('a trusted signature lowers the alarm on a file that scores high, and names its publisher', async ({
  app,
}) => {
  const bytes = withSignature(packedProgram(), signing);
  const unknown = await reportOf(app, upload('signed.exe', bytes));
  expect(unknown.signature).toMatchObject({ status: 'intact', trusted: false });
  expect(unknown.verdict.level).toBe('malware-like');

  const { certificate } = pinned.find(
    ({ purposes }) => JSON.stringify(purposes) === '{"codeSigning":{},"timeStamping":{}}',
  );
  await app.route('**/*.js', async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace(certificate, signing.root);
    await route.fulfill({ response, body });
  });
  await app.reload();
  const trusted = await reportOf(app, upload('signed.exe', bytes));
  expect(trusted.signature.trusted).toBe(true);
  expect(trusted.verdict.score).toBe(unknown.verdict.score);
  // The header no longer counts, but the whole-file model does, as certificates get stolen.
  // What the packer hides is a gap, so it is never cleared.
  const level = trusted.verdict.wholeFileScore >= 0.956 ? 'suspicious' : 'not-assessed';
  expect(trusted.verdict.level).toBe(level);
  await expect(verdict(app)).toContainText('Test publisher');
});
