// Kinds of program and document that are zips inside. Their files are checked like any archive's.
import type { Identity } from '../format.ts';

export interface Package extends Identity {
  /** Its own code or markup is not read, and no member's gap would say so. */
  isUnread: boolean;
}

type PackageKind = [
  needed: RegExp[],
  format: string,
  type: string,
  role: Identity['role'],
  isUnread: boolean,
];

// prettier-ignore
const PACKAGES: PackageKind[] = [
  [[/^AndroidManifest\.xml$/, /^classes\.dex$|^resources\.arsc$/], 'apk', 'Android app', 'program', true],
  [[/^Payload\/[^/]+\.app\/Info\.plist$/], 'ipa', 'iPhone app', 'program', true],
  [[/^META-INF\/MANIFEST\.MF$/, /\.class$/], 'jar', 'Java archive', 'program', false],
  [[/^\[Content_Types\]\.xml$/, /^(word|xl|ppt|visio)\//], 'ooxml', 'Office document', 'document', true],
  [[/^mimetype$/, /^content\.xml$/], 'odf', 'OpenDocument file', 'document', true],
  [[/^mimetype$/, /^META-INF\/container\.xml$/], 'epub', 'EPUB book', 'document', false],
];

export function packageOf(names: string[]): Package | undefined {
  const row = PACKAGES.find(([needed]) =>
    needed.every((pattern) => names.some((name) => pattern.test(name))),
  );
  return row && { format: row[1], type: row[2], role: row[3], isUnread: row[4] };
}
