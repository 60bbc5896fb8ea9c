// What a program could do, with how common that is.
import { formatPercent } from '../../../common/format.ts';
import { DLL_FLAG } from '../kind.ts';
import type { Pe } from '../parse.ts';
import measured from './capability-shares.json' with { type: 'json' };
import type { Code } from './code.ts';
import type { Capability, Tool } from './evidence.ts';
import { matchCapabilities } from './match-capabilities.ts';

const COMMON_FROM = 0.15;
const RARE_BELOW = 0.03;
/** The corpus has too few publishers to tell smaller shares apart. */
const LEAST_SHARE = 0.01;

function rarityOf(share: number): Capability['rarity'] {
  if (share >= COMMON_FROM) return 'common';
  return share < RARE_BELOW ? 'rare' : 'less common';
}

export function listCapabilities({ coff }: Pe, { calls }: Code): Capability[] {
  const kind = coff.Characteristics & DLL_FLAG ? 'libraries' : 'programs';
  const shares: Record<string, number> = measured[kind].shares;
  return matchCapabilities(calls)
    .map(({ rule: { id, name, description, attack }, functions }): Capability => {
      const share = shares[id];
      const amount =
        share < LEAST_SHARE ? `Under ${formatPercent(LEAST_SHARE)}` : formatPercent(share);
      return {
        id,
        name,
        description,
        attack: { id: attack[0], name: attack[1] },
        functions,
        share,
        rarity: rarityOf(share),
        usual: `${amount} of ordinary ${kind} can do this too.`,
      };
    })
    .sort((a, b) => a.share - b.share);
}

/** A short list must not read as a harmless program. */
export function capabilityLimits({ directories }: Pe, builtWith: Tool[], { facts }: Code): string {
  const has = (role: Tool['role']): boolean => builtWith.some((tool) => tool.role === role);
  const isBuiltWith = (tool: string): boolean => builtWith.some(({ name }) => name === tool);
  if (has('packer')) {
    return 'It is packed, so its real imports are hidden and this list says little.';
  }
  if (directories.clr) {
    return facts.dotnet?.obfuscation.length === 0
      ? 'These come from the .NET members and Windows functions that it declares. They show what it could do, not what it does, and it can look up more while it runs.'
      : 'Its .NET code is obfuscated or unreadable, so it may call much more than this list shows.';
  }
  if (has('installer') || has('runtime')) {
    return 'These belong to its installer or runtime. What it carries or loads can do more.';
  }
  if (isBuiltWith('Go')) {
    return facts.go?.counts.functions
      ? "These come from the Go functions linked into it, some of which Go's own library brings along. They show what it could do, not what it does."
      : 'The names of its Go functions are hidden, so this list says little.';
  }
  if (isBuiltWith('Nim') || isBuiltWith('.NET NativeAOT')) {
    return 'Programs built this way look most functions up while they run, so this list says little.';
  }
  return 'Imports show what a program could do, not what it does, and it can look up more while it runs.';
}
