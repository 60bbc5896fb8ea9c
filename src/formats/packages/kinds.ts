// Kinds of package, program and document that are plain archives inside, known by their members' names.
import { APP_INFO } from '../apple/app.ts';
import type { Identity } from '../format.ts';
import type { PackagePlan } from './codes.ts';

export interface PackageKind extends Identity {
  /** Some member must match each of these. The archive's own name counts as one, after a `:`. */
  needed: RegExp[];
  /** Absent where its own code or markup is not read, and no member's gap would say so. */
  plan?: PackagePlan;
  /** Otherwise only a zip can be one. */
  inAnyArchive?: boolean;
}

const PYTHON_IMPORT: PackagePlan['hooks'] = [
  [/^(site|user)customize\.py$/, 'start-up'],
  [/^([^/]+\/(src\/)?)?[^/]+\/__init__\.py$|^[^/]+\.py$/, 'import'],
];

// prettier-ignore
const KINDS: PackageKind[] = [
  { format: 'apk', type: 'Android app', role: 'program', needed: [/^AndroidManifest\.xml$/, /^classes\.dex$|^resources\.arsc$/] },
  { format: 'ipa', type: 'iPhone app', role: 'program', needed: [/^Payload\/[^/]+\.app\/Info\.plist$/] },
  { format: 'ooxml', type: 'Office document', role: 'document', needed: [/^\[Content_Types\]\.xml$/, /^(word|xl|ppt|visio)\//] },
  { format: 'odf', type: 'OpenDocument file', role: 'document', needed: [/^mimetype$/, /^content\.xml$/] },
  { format: 'epub', type: 'EPUB book', role: 'document', needed: [/^mimetype$/, /^META-INF\/container\.xml$/], plan: {} },
  { format: 'jar', type: 'Java archive', role: 'program', needed: [/^META-INF\/MANIFEST\.MF$|^:.*\.jar$/, /\.class$|^:.*\.jar$/], plan: {} },
  { format: 'vsix', type: 'VS Code extension', role: 'package', needed: [/^extension\/package\.json$/, /^extension\.vsixmanifest$|^:.*\.vsix$/], plan: { isInstalled: true } },
  { format: 'extension', type: 'Browser extension', role: 'package', needed: [/^([^/]+\/)?manifest\.json$/, /^:.*\.(xpi|crx|zip)$/], plan: {} },
  { format: 'wheel', type: 'Python package (wheel)', role: 'package', needed: [/^[^/]+\.dist-info\/WHEEL$/], plan: { isInstalled: true, hooks: PYTHON_IMPORT } },
  { format: 'sdist', type: 'Python package', role: 'package', needed: [/^([^/]+\/)?setup\.py$|^[^/]+\/PKG-INFO$/], inAnyArchive: true,
    plan: { hooks: [[/^([^/]+\/)?setup\.py$/, 'install'], ...PYTHON_IMPORT] } },
  { format: 'npm', type: 'npm package', role: 'package', needed: [/^([^/]+\/)?package\.json$/], inAnyArchive: true, plan: { isInstalled: true } },
  { format: 'app', type: 'macOS app', role: 'program', needed: [APP_INFO], inAnyArchive: true, plan: { hasLinks: true } },
];

export function packageKindOf(
  name: string,
  members: string[],
  isZip: boolean,
): PackageKind | undefined {
  const names = [`:${name.toLowerCase()}`, ...members.filter((member) => !member.startsWith(':'))];
  return KINDS.find(
    ({ needed, inAnyArchive }) =>
      (isZip || inAnyArchive) && needed.every((pattern) => names.some((one) => pattern.test(one))),
  );
}
