// What a file's name adds to the evidence, once its content is known.
import type { Finding, Gap } from '../formats/finding.ts';
import type { Identity } from '../formats/format.ts';
import { extensionOf, isInterpreted, runsWhenOpened } from '../formats/names.ts';
import { disguiseOf, type Disguise } from './disguise.ts';

/** Windows refuses these unless they start as their own kind does, so other content cannot run. */
const NEEDS_OWN_HEADER = /^(exe|scr|pif|cpl|xll|lnk|chm|one)$/;
const PASSIVE_ROLES: Identity['role'][] = ['document', 'mail', 'archive'];
/** The formats for which a runnable extension is the correct one. */
const FORMAT_OF_EXTENSION: Partial<Record<string, string>> = {
  jar: 'zip',
  slk: 'sylk',
  chm: 'chm',
  one: 'one',
};

export interface NameEvidence {
  disguise?: Disguise;
  findings: Finding[];
  gaps: Gap[];
}

function mismatchOf(
  name: string,
  { format, type, role }: Identity,
): Omit<NameEvidence, 'disguise'> {
  const extension = extensionOf(name);
  const isMisnamed =
    (runsWhenOpened(name) || isInterpreted(name)) &&
    PASSIVE_ROLES.includes(role) &&
    FORMAT_OF_EXTENSION[extension] !== format;
  if (!isMisnamed) return { findings: [], gaps: [] };
  if (!NEEDS_OWN_HEADER.test(extension)) {
    // An interpreter skips the bytes that it cannot read.
    return {
      findings: [],
      gaps: [{ code: 'unsupported', type: `${type}, named as a .${extension} file` }],
    };
  }
  const code = format === 'html' ? 'not-a-program' : 'wrong-name';
  return { findings: [{ code, type, extension }], gaps: [] };
}

/** `opens` is the extension of the document that a shortcut opens, where that is all that it does. */
export function checkName(name: string, identity: Identity, opens?: string): NameEvidence {
  // macOS keeps a file's attributes under that file's own name.
  if (identity.format === 'apple-double') return { findings: [], gaps: [] };
  const { findings, gaps } = mismatchOf(name, identity);
  const disguise = disguiseOf(name, identity.format === 'pe');
  if (!disguise || (opens && disguise.decoy === opens)) return { findings, gaps };
  return {
    disguise,
    findings: [{ code: 'disguise', ...disguise }, ...findings],
    gaps,
  };
}
