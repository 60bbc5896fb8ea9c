// The sentences for every finding, gap and kind of fact that a report can contain.
import { ARCHIVE_FACTS, ARCHIVE_SENTENCES } from './archives.ts';
import { BEHAVIOUR_SENTENCES } from './behaviours.ts';
import { CHECKSUM_SENTENCES } from './checksums.ts';
import { CODE_FACTS } from './code-facts.ts';
import { COMMAND_SENTENCES, REGISTRY_FACTS } from './commands.ts';
import { CONTENTS_SENTENCES } from './contents.ts';
import { DOCUMENT_FACTS, DOCUMENT_SENTENCES } from './documents.ts';
import { GENERAL_SENTENCES } from './general.ts';
import { SETUP_FACTS, SETUP_SENTENCES } from './installers.ts';
import { LIBRARY_SENTENCES } from './library.ts';
import { LINK_SENTENCES, LINK_FACTS } from './links.ts';
import { MAIL_FACTS, MAIL_SENTENCES } from './mail.ts';
import { MODEL_SENTENCES } from './models.ts';
import { PACKAGE_FACTS, PACKAGE_SENTENCES } from './packages.ts';
import { PAGE_SENTENCES } from './pages.ts';
import { PROGRAM_SENTENCES } from './programs.ts';
import { RULE_SENTENCES } from './rules.ts';
import { SCRIPT_FACTS, SCRIPT_SENTENCES } from './scripts.ts';
import { SHORTCUT_FACTS, SHORTCUT_SENTENCES } from './shortcuts.ts';
import { SIGNATURE_SENTENCES } from './signatures.ts';
import type { FactWordings, Wordings } from './wording.ts';

export const SENTENCES: Required<Wordings> = {
  ...ARCHIVE_SENTENCES,
  ...BEHAVIOUR_SENTENCES,
  ...CHECKSUM_SENTENCES,
  ...COMMAND_SENTENCES,
  ...CONTENTS_SENTENCES,
  ...DOCUMENT_SENTENCES,
  ...GENERAL_SENTENCES,
  ...LIBRARY_SENTENCES,
  ...LINK_SENTENCES,
  ...MAIL_SENTENCES,
  ...MODEL_SENTENCES,
  ...PACKAGE_SENTENCES,
  ...PAGE_SENTENCES,
  ...PROGRAM_SENTENCES,
  ...RULE_SENTENCES,
  ...SCRIPT_SENTENCES,
  ...SETUP_SENTENCES,
  ...SHORTCUT_SENTENCES,
  ...SIGNATURE_SENTENCES,
};

export const FACTS: Required<FactWordings> = {
  ...ARCHIVE_FACTS,
  ...CODE_FACTS,
  ...DOCUMENT_FACTS,
  ...LINK_FACTS,
  ...MAIL_FACTS,
  ...PACKAGE_FACTS,
  ...REGISTRY_FACTS,
  ...SCRIPT_FACTS,
  ...SETUP_FACTS,
  ...SHORTCUT_FACTS,
};
