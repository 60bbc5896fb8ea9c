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

function summarise(does: string[]): string {
  const named = does.slice(0, MAX_NAMED).map((one) => `to ${one}`);
  return `It holds what it would need ${listed(does.length > MAX_NAMED ? [...named, 'more'] : named)}.`;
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
      `${summarise(does)} Signs like these meet in ${amountOf(share)} of ordinary programs, though security tools hold the same texts in order to find malware.`,
  }),
  'behaviours-unclear': wording<{ does: string[] }>({
    headline: ({ does }, { role }) => `This ${NOUNS[role]} may ${does[0]}`,
    message: ({ does }) =>
      `${summarise(does)} Some ordinary tools do that too, and so does malware.`,
    advice: () => 'Open it only if that is what you got it for, and you trust where it came from.',
  }),
};
