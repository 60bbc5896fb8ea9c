import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { writeFiles } from '../write-files.ts';
import { prepareNetworks } from './prepare.ts';
import { checkpointOf, PUBLISHED_NETWORKS } from './published.ts';

it('names each network that cannot be had, writes nothing and goes on', async ({
  onTestFinished,
}) => {
  const folder = await mkdtemp(join(tmpdir(), 'bytelens-'));
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    warn.mockRestore();
    await rm(folder, { recursive: true });
  });
  const wrong = PUBLISHED_NETWORKS.map((network) => [checkpointOf(network).path, 'other weights']);
  await writeFiles(join(folder, 'weights'), Object.fromEntries(wrong));
  vi.stubEnv('BYTELENS_WEIGHTS', join(folder, 'weights'));

  await prepareNetworks(join(folder, 'models'));
  expect(warn.mock.calls.flat().sort()).toEqual(
    ['DenseNet-121', 'MobileNetV2', 'ResNet-18'].map((title) =>
      expect.stringMatching(`^${title} is missing, so no family will be named: .*published hash`),
    ),
  );
  expect(await readdir(folder)).toEqual(['weights']);
});
