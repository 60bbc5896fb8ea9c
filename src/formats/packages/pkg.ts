// Installers for macOS: a XAR archive with the files and the scripts of each component in cpio archives.
import { magic, startsWith } from '../../bytes/bytes.ts';
import { readInstallerSignature } from '../apple/installer-signature.ts';
import { CONTAINER } from '../bundles/stock.ts';
import type { Format } from '../format.ts';
import type { PackagePlan } from './codes.ts';
import { membersAs, withLayersOpened } from './layers.ts';

const MARK = magic('xar!\0');
const LAYER = /^([^/]+\/)?(Payload|Scripts)$/;
const PLAN: PackagePlan = {
  hooks: [[/^([^/]+\/)?Scripts\/(pre|post)(install|flight|upgrade)[^/]*$/, 'install']],
  isInstalled: true,
  ownFiles: /^(?!([^/]+\/)?Payload\/)/,
};

export const pkg: Format = {
  recognise: ({ head }) =>
    startsWith(head, MARK) ? { format: 'pkg', type: 'macOS installer', role: 'package' } : null,
  read: async ({ source }, context) => ({
    ...(await readInstallerSignature(source)),
    findings: [CONTAINER],
    package: PLAN,
    parts: withLayersOpened(
      membersAs(source, ['xar'], context),
      (name) => (LAYER.test(name) ? `${name}/` : undefined),
      context,
    ),
  }),
};
