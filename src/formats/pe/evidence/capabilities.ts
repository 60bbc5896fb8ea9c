// What a program could do, with how common that is.
import { DLL_FLAG } from '../kind.ts';
import type { Pe } from '../parse.ts';
import measured from './capability-shares.json' with { type: 'json' };
import type { Code } from './code.ts';
import type { Capability, CapabilityLimit, Tool } from './evidence.ts';
import { matchCapabilities } from './match-capabilities.ts';

const COMMON_FROM = 0.15;
const RARE_BELOW = 0.03;

function rarityOf(share: number): Capability['rarity'] {
  if (share >= COMMON_FROM) return 'common';
  return share < RARE_BELOW ? 'rare' : 'less common';
}

export function listCapabilities({ coff }: Pe, { calls }: Code): Capability[] {
  const peers = coff.Characteristics & DLL_FLAG ? 'libraries' : 'programs';
  const shares: Record<string, number> = measured[peers].shares;
  return matchCapabilities(calls)
    .map(({ rule: { id, attack }, functions }): Capability => {
      const share = shares[id];
      return {
        id,
        attack: { id: attack[0], name: attack[1] },
        functions,
        share,
        rarity: rarityOf(share),
        peers,
      };
    })
    .sort((a, b) => a.share - b.share);
}

/** Why the list may be incomplete, so that a short list is not taken for a harmless program. */
export function capabilityLimits(
  { directories }: Pe,
  builtWith: Tool[],
  { facts }: Code,
): CapabilityLimit {
  const has = (role: Tool['role']): boolean => builtWith.some((tool) => tool.role === role);
  const isBuiltWith = (tool: string): boolean => builtWith.some(({ name }) => name === tool);
  if (has('packer')) return 'packed';
  if (directories.clr) return facts.dotnet?.obfuscation.length === 0 ? 'dotnet' : 'dotnet-hidden';
  if (has('installer') || has('runtime')) return 'stub';
  if (isBuiltWith('Go')) return facts.go?.counts.functions ? 'go' : 'go-hidden';
  return isBuiltWith('Nim') || isBuiltWith('NativeAOT') ? 'late-bound' : 'imports';
}
