// One small inert file for each parser, by the kind of format, for the fuzzer and the privacy test.
import { ARCHIVE_FIXTURES } from './archives.ts';
import { CODE_FIXTURES } from './code-fixtures.ts';
import { DOCUMENT_FIXTURES } from './documents.ts';
import { INSTALLER_FIXTURES } from './installers.ts';
import { LINK_FIXTURES } from './links.ts';
import { MAIL_FIXTURES } from './mails.ts';
import { NATIVE_FIXTURES, PACKAGE_FIXTURES, UNIX_TEXT_FIXTURES } from './packages.ts';
import { SCRIPT_FIXTURES } from './scripts.ts';

export const FIXTURES = {
  archives: ARCHIVE_FIXTURES,
  code: CODE_FIXTURES,
  documents: DOCUMENT_FIXTURES,
  installers: INSTALLER_FIXTURES,
  links: LINK_FIXTURES,
  mail: MAIL_FIXTURES,
  native: NATIVE_FIXTURES,
  packages: PACKAGE_FIXTURES,
  scripts: SCRIPT_FIXTURES,
  unix: UNIX_TEXT_FIXTURES,
};
