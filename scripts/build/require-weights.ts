// Run before packing or publishing: a copy for others must hold every model, intact.
import { shippedModels } from '../../src/cli/model-files.ts';
import { messageOf } from '../../src/common/errors.ts';
import { readModel } from '../../src/ml/store.ts';
import { prepareNetworks } from '../../training/networks/prepare.ts';
import { PUBLISHED_NETWORKS } from '../../training/networks/published.ts';

await prepareNetworks();
for (const id of ['detector', 'family', 'googlenet', ...PUBLISHED_NETWORKS.map(({ id }) => id)]) {
  await readModel(shippedModels, id).catch((error) => {
    console.error(`Refusing to go on without every weight. ${messageOf(error)}`);
    process.exitCode = 1;
  });
}
