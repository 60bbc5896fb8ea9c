import type { HeaderVector } from '../../features/header-vector.ts';
import { kindOf, MACHINE } from '../../formats/pe/kind.ts';
import type { Reason } from '../../report/report.ts';
import { TRAITS } from './traits.ts';

/** A trait among ordinary files: the value that a reason resets to, and its spread in words. */
export interface Usual {
  value: number;
  text: string;
}

/** By `peerGroupOf`, then by the trait's label. */
export type UsualTraits = Record<string, Record<string, Usual>>;

const REASONS_EACH_WAY = 4;
/** In log-odds. Less than this is noise to a reader. */
const SMALLEST_EFFECT = 0.1;

/** Load addresses and flags differ between 32 and 64 bits, so each has its own usual values. */
export function peerGroupOf(header: HeaderVector): string {
  return `${kindOf(header)} ${header.Machine === MACHINE.x86 ? 32 : 64}`;
}

/** The header once for each of TRAITS, with that trait alone reset to its usual value. */
export function occlusions(header: HeaderVector, usual: UsualTraits): HeaderVector[] {
  const peers = usual[peerGroupOf(header)];
  return TRAITS.map((trait) => trait.write(header, peers[trait.label].value));
}

/** `effects` holds, for each of TRAITS, the header's logit less that of its occlusion. */
export function strongestReasons(
  header: HeaderVector,
  usual: UsualTraits,
  effects: number[],
): Reason[] {
  const peers = usual[peerGroupOf(header)];
  const reasons = TRAITS.map((trait, i) => ({
    fields: trait.fields,
    label: trait.label,
    value: trait.show(trait.read(header)),
    usual: peers[trait.label].text,
    effect: effects[i],
  })).sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
  const strongest = [1, -1].flatMap((sign) =>
    reasons.filter(({ effect }) => sign * effect >= SMALLEST_EFFECT).slice(0, REASONS_EACH_WAY),
  );
  return reasons.filter((reason) => strongest.includes(reason));
}
