// The shape of a behaviour's rule. The rules themselves are in rules/, and ship as packed.json.

/** What no single phrase shows: it comes from the indicators, or from a .NET program's tables. */
export type Sign =
  'hidden-url' | 'numeric-url' | 'onion' | 'wallet' | 'wallets' | 'obfuscated' | 'mostly-resource';

/**
 * A clue is one of:
 * - a phrase of seven characters or more, in small letters, found in any case and encoding;
 * - `hidden:` and a phrase, found only under base 64 or an XOR key;
 * - `call:` and a Windows function without its A or W, a .NET member, a Go function or package, or a
 *   Rust crate. A program must be linked to it or hide its name, and a script must name it;
 * - `sign:` and a `Sign`.
 */
export interface Group {
  least: number;
  clues: string[];
}

export const WEIGHTS = {
  /** Ordinary software does this too. */
  dual: 1,
  /** Rare in ordinary software, but not enough for an alarm. */
  odd: 2,
  /** Several clues that almost never appear together in ordinary software. */
  grave: 4,
};

// prettier-ignore
export type BehaviourId =
  | 'backups' | 'backups-and-repair' | 'ransom-claim' | 'ransom-note' | 'stop-list' | 'wipe'
  | 'mining' | 'mining-to-wallet' | 'browser-store' | 'browser-theft' | 'wallet-file'
  | 'wallet-theft' | 'accounts' | 'account-theft' | 'windows-passwords' | 'keys' | 'key-log'
  | 'clipper' | 'drop-site' | 'public-address' | 'inject' | 'hollow' | 'shellcode' | 'memory-load'
  | 'download-run' | 'borrowed-download' | 'unseen-shell' | 'autostart' | 'task' | 'hijack-start'
  | 'service-host' | 'logon' | 'critical' | 'spread' | 'add-administrator' | 'reverse-shell'
  | 'flood' | 'spy' | 'throwaway-host' | 'numeric-url' | 'defences' | 'defences-off'
  | 'blind-scanner' | 'lock-out' | 'elevate' | 'sandbox' | 'antivirus-list' | 'antivirus-query'
  | 'self-delete' | 'hidden-url' | 'hidden-program' | 'hidden-names' | 'obfuscated'
  | 'launch-agent' | 'cron' | 'shell-profile' | 'keychain' | 'password-prompt' | 'mac-theft' | 'quarantine';

export interface BehaviourRule {
  id: BehaviourId;
  attack: [id: string, name: string];
  weight: keyof typeof WEIGHTS;
  /** One of these lists must hold in all its groups. */
  when: Group[][];
  /** A more serious rule that replaces this one when both match. */
  unless?: BehaviourId;
}

/** Clues are separated by ` | `, or by the end of a line. */
export function atLeast(least: number, list: string): Group {
  return { least, clues: list.split(/ \| |\n/).flatMap((clue) => clue.trim() || []) };
}

export const any = (list: string): Group => atLeast(1, list);

/** Any one of these calls, which are separated by spaces. */
export function call(names: string, least = 1): Group {
  return {
    least,
    clues: names
      .trim()
      .split(/\s+/)
      .map((name) => `call:${name}`),
  };
}
