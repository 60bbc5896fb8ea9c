// Debian's packages: an ar archive that holds the install scripts and the files, each in a tar archive.
import { magic, startsWith } from '../../bytes/bytes.ts';
import { CONTAINER } from '../bundles/stock.ts';
import type { Format } from '../format.ts';
import type { PackagePlan } from './codes.ts';
import { membersAs, withLayersOpened } from './layers.ts';

const MARK = magic('!<arch>\ndebian-binary');
const PLAN: PackagePlan = {
  hooks: [
    [/^DEBIAN\/(preinst|postinst|config)$/, 'install'],
    [/^DEBIAN\/(prerm|postrm)$/, 'uninstall'],
  ],
  isInstalled: true,
  ownFiles: /^(DEBIAN\/|debian-binary$|_gpg)/,
};

/** As `dpkg-deb --raw-extract` lays them out. */
const folderFor = (name: string): string | undefined =>
  name.startsWith('control.tar') ? 'DEBIAN/' : name.startsWith('data.tar') ? '' : undefined;

export const deb: Format = {
  recognise: ({ head }) =>
    startsWith(head, MARK) ? { format: 'deb', type: 'Debian package', role: 'package' } : null,
  read: async ({ source }, context) => ({
    findings: [CONTAINER],
    package: PLAN,
    parts: withLayersOpened(membersAs(source, ['ar'], context), folderFor, context),
  }),
};
