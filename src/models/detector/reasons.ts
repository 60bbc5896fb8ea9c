// Why a header scored as it did: each trait is reset to its usual value, and the score compared.
import type { Reason } from '../../checks/models/answers.ts';
import type { HeaderVector } from '../../formats/pe/header-vector.ts';
import { kindOf, MACHINE } from '../../formats/pe/kind.ts';
import { TRAIT_LABELS } from '../../verdict/wording/traits.ts';
import { TRAITS, type Trait } from './traits.ts';

/** A trait among ordinary files. */
export interface Usual {
  /** What a reason resets the trait to. */
  value: number;
  /** The ends of an amount's usual range, or a choice's common values. */
  common: number[];
}

/** By `peerGroupOf`, then by the trait's key. */
export type UsualTraits = Record<string, Record<string, Usual>>;

const MAX_REASONS = 4;
/** In log-odds. Smaller effects change the odds by less than a fifth. */
const SMALLEST_EFFECT = 0.2;

/** Load addresses and flags differ between 32 and 64 bits, so each has its own usual values. */
export function peerGroupOf(header: HeaderVector): string {
  return `${kindOf(header)} ${header.Machine === MACHINE.x86 ? 32 : 64}`;
}

/** The header once for each of TRAITS, with that trait alone reset to its usual value. */
export function occlusions(header: HeaderVector, usual: UsualTraits): HeaderVector[] {
  const peers = usual[peerGroupOf(header)];
  return TRAITS.map((trait) => trait.write(header, peers[trait.key].value));
}

/** Goes by the text too, so that rounding never shows an unusual value inside its usual range. */
function isUsual({ type, show }: Trait, value: number, { common }: Usual): boolean {
  if (common.map(show).includes(show(value))) return true;
  return type === 'amount' && common[0] <= value && value <= common[1];
}

function usualText({ type, show }: Trait, { common }: Usual): string {
  return [...new Set(common.map(show))].join(type === 'amount' ? ' to ' : ', or ');
}

/**
 * For an alarm, the unusual traits that raised the score; otherwise the usual ones that lowered it.
 * `effects` holds, for each of TRAITS, the header's logit less that of its occlusion.
 */
export function supportingReasons(
  header: HeaderVector,
  usual: UsualTraits,
  effects: number[],
  isAlarm: boolean,
): Reason[] {
  const peers = usual[peerGroupOf(header)];
  return TRAITS.flatMap((trait, i) => {
    const { fields, key } = trait;
    const [value, effect] = [trait.read(header), effects[i]];
    const supports = (isAlarm ? effect : -effect) >= SMALLEST_EFFECT;
    if (!supports || isUsual(trait, value, peers[key]) === isAlarm) return [];
    return {
      fields,
      label: TRAIT_LABELS[key],
      value: trait.show(value),
      usual: usualText(trait, peers[key]),
      effect,
    };
  })
    .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect))
    .slice(0, MAX_REASONS);
}
