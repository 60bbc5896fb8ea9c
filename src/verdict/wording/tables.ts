// Every finding, gap and kind of fact that a report can hold.
import { ARCHIVE_FACTS, ARCHIVE_FINDINGS, ARCHIVE_GAPS } from './archives.ts';
import { BEHAVIOUR_FINDINGS } from './behaviours.ts';
import { CODE_FACTS } from './code.ts';
import { SETUP_FACTS, SETUP_FINDINGS, SETUP_GAPS } from './installers.ts';
import { SCRIPT_FACTS, SCRIPT_FINDINGS } from './scripts.ts';
import { CONTENTS_FINDINGS, CONTENTS_GAPS } from './contents.ts';
import { DOCUMENT_FACTS, DOCUMENT_FINDINGS, DOCUMENT_GAPS } from './documents.ts';
import { GENERAL_FINDINGS, GENERAL_GAPS } from './general.ts';
import { LIBRARY_FINDINGS, LIBRARY_GAPS } from './library.ts';
import { MAIL_FACTS, MAIL_FINDINGS, MAIL_GAPS } from './mail.ts';
import { MODEL_FINDINGS, MODEL_GAPS } from './models.ts';
import { PROGRAM_FINDINGS, PROGRAM_GAPS } from './programs.ts';
import { RULE_FINDINGS, RULE_GAPS } from './rules.ts';

export const FINDINGS = {
  ...GENERAL_FINDINGS,
  ...CONTENTS_FINDINGS,
  ...ARCHIVE_FINDINGS,
  ...MAIL_FINDINGS,
  ...DOCUMENT_FINDINGS,
  ...PROGRAM_FINDINGS,
  ...BEHAVIOUR_FINDINGS,
  ...MODEL_FINDINGS,
  ...RULE_FINDINGS,
  ...LIBRARY_FINDINGS,
  ...SETUP_FINDINGS,
  ...SCRIPT_FINDINGS,
};

export const GAPS = {
  ...GENERAL_GAPS,
  ...CONTENTS_GAPS,
  ...ARCHIVE_GAPS,
  ...MAIL_GAPS,
  ...DOCUMENT_GAPS,
  ...PROGRAM_GAPS,
  ...MODEL_GAPS,
  ...RULE_GAPS,
  ...LIBRARY_GAPS,
  ...SETUP_GAPS,
};

/** For each key of the report's `facts`, a function from its data to `FactRow`s. */
export const FACTS = {
  ...ARCHIVE_FACTS,
  ...CODE_FACTS,
  ...SETUP_FACTS,
  ...MAIL_FACTS,
  ...DOCUMENT_FACTS,
  ...SCRIPT_FACTS,
};
