// Sentences on what a program's or a script's own text and calls show that it can do.
import type { BehaviourEvidence } from '../../checks/behaviours/rule-set.ts';
import type { BehaviourId } from '../../checks/behaviours/rule.ts';
import { formatHex, formatPercent } from '../../common/format.ts';
import { LEAST_SHARE } from './capabilities.ts';
import { list, nounOf, sentences, type Wordings } from './wording.ts';

const MAX_QUOTED = 3;
const MAX_NAMED = 4;

/**
 * Each completes “The program might …”. Do not use the phrases that the rules search for: antivirus
 * programs would flag Bytelens itself.
 */
export const BEHAVIOUR_PHRASES: Record<BehaviourId, string> = {
  backups: 'delete Windows backups',
  'backups-and-repair': 'delete backups and turn off Windows recovery',
  'ransom-claim': 'demand a ransom for locked data',
  'ransom-note': 'demand a ransom',
  'stop-list': 'stop database, mail and backup programs',
  wipe: 'erase Windows logs or other traces',
  mining: 'mine cryptocurrency',
  'mining-to-wallet': 'mine cryptocurrency for someone else’s wallet',

  'browser-store': 'find the passwords or cookies saved in browsers',
  'browser-theft': 'steal saved passwords from several browsers',
  'wallet-file': 'find a cryptocurrency wallet',
  'wallet-theft': 'find several kinds of cryptocurrency wallets',
  accounts: 'find the sign-in details of chat, mail or file-transfer programs',
  'account-theft': 'collect the sign-in details of many chat, mail and file-transfer programs',
  'windows-passwords': 'copy the passwords of Windows accounts',
  keys: 'see what you type in other programs',
  'key-log': 'record what you type',
  clipper: 'replace a wallet address that you copy with another one',
  'drop-site': 'send data to a chat bot, a webhook or an anonymous upload site',
  'public-address': 'look up this computer’s IP address or location',

  inject: 'run code inside another program',
  hollow: 'start a program and replace its code',
  shellcode: 'run machine code directly from memory',
  'memory-load': 'unpack or download a .NET program and run it from memory',
  'download-run': 'download something and run it',
  'borrowed-download': 'misuse a Windows tool to download files',
  'unseen-shell': 'start a hidden PowerShell with an encoded or downloaded command',
  autostart: 'start automatically with Windows',
  task: 'create a scheduled task that runs repeatedly',
  'hijack-start': 'run whenever Windows or another program starts',
  'service-host': 'install itself inside a Windows system service',
  logon: 'change what starts when you sign in',
  critical: 'make Windows crash when the program is stopped',
  spread: 'copy itself to other drives and run when they are opened',
  'add-administrator': 'add an administrator account to this computer',
  'reverse-shell': 'let another computer run commands on this one',
  flood: 'flood other computers with traffic',
  spy: 'stay on this computer, use the camera and connect to the internet',
  'throwaway-host': 'contact a temporary address or a text-sharing site',
  'numeric-url': 'connect to an IP address instead of a named website',

  defences: 'weaken the antivirus or the firewall',
  'defences-off': 'turn off several antivirus protections',
  'blind-scanner': 'hide scripts from the antivirus',
  'lock-out': 'disable Task Manager and the Registry Editor',
  elevate: 'get administrator rights without asking you',
  sandbox: 'detect when it is being analyzed',
  'antivirus-list': 'look for antivirus programs by name',
  'antivirus-query': 'find out which antivirus is installed',
  'self-delete': 'delete itself after it has run',
  'hidden-url': 'use a hidden web address',
  'hidden-program': 'unpack a hidden program',
  'hidden-names': 'hide which Windows functions it uses',
  obfuscated: 'make its .NET code hard to read',

  'launch-agent': 'start automatically with macOS',
  cron: 'schedule a command that runs repeatedly',
  'shell-profile': 'add a command that runs in every new terminal',
  keychain: 'read passwords from the macOS keychain',
  'password-prompt': 'ask for your password in a window of its own',
  'mac-theft': 'steal your Mac’s password and saved passwords',
  quarantine: 'remove the mark that makes macOS check a download',
};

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

function summarise(ids: BehaviourId[]): string {
  const named = ids.slice(0, MAX_NAMED).map((id) => `to ${BEHAVIOUR_PHRASES[id]}`);
  return list(ids.length > MAX_NAMED ? [...named, 'more'] : named);
}

/** The headline has named the first of them. */
const alsoDoes = ([, ...others]: BehaviourId[]): string | false =>
  others.length > 0 && `It also seems able ${summarise(others)}.`;

export const BEHAVIOUR_SENTENCES = {
  behaviour: {
    detail: ({ id, evidence, attack, share }, file) =>
      `The ${nounOf(file)} might ${BEHAVIOUR_PHRASES[id]}. Bytelens found ${list(evidence.slice(0, MAX_QUOTED).map(quote))}. ${share < LEAST_SHARE ? 'Very few' : 'Some'} ordinary programs have these signs too. Analysts call this “${attack.name}” (ATT&CK ${attack.id}).`,
  },
  behaviours: {
    headline: ({ ids }, file) =>
      `This ${nounOf(file)} seems to be made to ${BEHAVIOUR_PHRASES[ids[0]]}`,
    detail: ({ ids, share }) =>
      sentences(
        alsoDoes(ids),
        `Bytelens saw these signs inside the file, and did not check your computer. Among ordinary programs, ${amountOf(share)} have such signs together. A security tool can have them too.`,
      ),
  },
  'behaviours-unclear': {
    headline: ({ ids }, file) => `This ${nounOf(file)} might ${BEHAVIOUR_PHRASES[ids[0]]}`,
    detail: ({ ids }) => sentences(alsoDoes(ids), 'Both malware and some harmless tools do this.'),
    advice: () => 'Run it only if that is what you need it for, and you trust where it came from.',
  },
} satisfies Wordings;
