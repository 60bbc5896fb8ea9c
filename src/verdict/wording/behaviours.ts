// Sentences on what a program's or a script's own text and calls show that it can do.
import type { Evidence } from '../../checks/behaviours/rule-set.ts';
import { formatHex, formatPercent } from '../../common/format.ts';
import { NOUNS } from './advice.ts';
import { wording } from './wording.ts';

const MAX_QUOTED = 3;
const MAX_NAMED = 4;
/** The corpus has too few publishers to tell smaller shares apart. */
const LEAST_SHARE = 0.01;

const listed = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

function amountOf(share: number): string {
  return share < LEAST_SHARE ? `under ${formatPercent(LEAST_SHARE)}` : formatPercent(share);
}

function quote(evidence: Evidence): string {
  if (!('offset' in evidence)) return `"${evidence.text}"`;
  const { text, offset, encoding, key } = evidence;
  const hiding = key
    ? `, under XOR key ${formatHex(key)}`
    : encoding === 'base64' && ', in base 64';
  return `"${text}" (at ${formatHex(offset)}${hiding || ''})`;
}

interface Behaviour {
  id: string;
  /** Completes "It may …". */
  does: string;
  attack: { id: string; name: string };
  /** Among ordinary programs. */
  share: number;
  evidence: Evidence[];
}

export const BEHAVIOUR_FINDINGS = {
  behaviour: wording<Behaviour>({
    message: ({ does, evidence, attack, share }) =>
      `It may ${does}: it holds ${listed(evidence.slice(0, MAX_QUOTED).map(quote))}. This is seen in ${amountOf(share)} of ordinary programs (ATT&CK ${attack.id}, ${attack.name}).`,
  }),
  behaviours: wording<{ does: string[]; share: number }>({
    headline: ({ does }, { role }) => `This ${NOUNS[role]} looks built to ${does[0]}`,
    message: ({ does, share }) =>
      `What it holds suggests that it can ${does.slice(0, MAX_NAMED).join('; ')}${does.length > MAX_NAMED ? '; and more' : ''}. Such signs are seen in ${amountOf(share)} of ordinary programs, though security tools hold the same texts in order to find malware.`,
  }),
};
