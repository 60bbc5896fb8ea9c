// Sentences on what a program's or a script's own text and calls show that it can do.
import type { BehaviourEvidence } from '../../checks/behaviours/rule-set.ts';
import { formatHex, formatPercent } from '../../common/format.ts';
import { list, nounOf, sentences, type Wordings } from './wording.ts';

const MAX_QUOTED = 3;
const MAX_NAMED = 4;
/** The corpus has too few publishers to tell smaller shares apart. */
const LEAST_SHARE = 0.01;

function amountOf(share: number): string {
  return share < LEAST_SHARE ? `under ${formatPercent(LEAST_SHARE)}` : formatPercent(share);
}

function quote(evidence: BehaviourEvidence): string {
  if (!('offset' in evidence)) return `"${evidence.text}"`;
  const { text, offset, encoding, key } = evidence;
  const hiding = key
    ? `, under XOR key ${formatHex(key)}`
    : encoding === 'base64' && ', in base 64';
  return `"${text}" (at ${formatHex(offset)}${hiding || ''})`;
}

function summarise(does: string[]): string {
  const named = does.slice(0, MAX_NAMED).map((one) => `to ${one}`);
  return list(does.length > MAX_NAMED ? [...named, 'more'] : named);
}

/** The headline has named the first of them. */
const alsoDoes = ([, ...others]: string[]): string | false =>
  others.length > 0 && `The file also contains what it would need ${summarise(others)}.`;

export const BEHAVIOUR_SENTENCES = {
  behaviour: {
    detail: ({ does, evidence, attack, share }, file) =>
      `The ${nounOf(file)} may ${does}. Bytelens found ${list(evidence.slice(0, MAX_QUOTED).map(quote))}. This is seen in ${amountOf(share)} of ordinary programs (ATT&CK ${attack.id}, ${attack.name}).`,
  },
  behaviours: {
    headline: ({ does }, file) => `This ${nounOf(file)} seems to be made to ${does[0]}`,
    detail: ({ does, share }) =>
      sentences(
        alsoDoes(does),
        `Signs like these appear together in ${amountOf(share)} of ordinary programs. Security tools can cause a false alarm, because they contain the same text in order to find malware.`,
      ),
  },
  'behaviours-unclear': {
    headline: ({ does }, file) => `This ${nounOf(file)} may ${does[0]}`,
    detail: ({ does }) =>
      sentences(alsoDoes(does), 'Both malware and some harmless tools do this.'),
    advice: () => 'Run it only if that is what you need it for, and you trust where it came from.',
  },
} satisfies Wordings;
