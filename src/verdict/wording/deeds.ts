// Phrases for what code does and hides, which scripts, shortcuts and documents share.
import type { Deeds, SourceRisk } from '../../formats/script/judge.ts';
import type { Hiding } from '../../formats/script/read-code.ts';
import type { ActionKind } from '../../formats/script/word.ts';
import { list } from './wording.ts';

/** The label of its line, and what it does in a sentence. The most serious come first. */
export const ACTIONS: Record<ActionKind, [label: string, deed: string]> = {
  'remote-shell': ['Opens a remote shell', 'lets another computer run commands on yours'],
  prompt: ['Asks for a password', 'asks for your password in a window of its own'],
  download: ['Downloads', 'downloads files'],
  steal: ['Reads secrets', 'reads passwords, keys or tokens'],
  send: ['Sends data', 'sends data to another computer'],
  weaken: ['Turns off security', 'turns off security features'],
  evaluate: ['Runs text as code', 'builds and runs further commands'],
  write: ['Writes a file', 'writes a file'],
  run: ['Starts', 'starts other programs'],
  persist: ['Starts automatically', 'makes something start automatically'],
  registry: ['Changes settings', 'changes the registry'],
  delete: ['Deletes', 'deletes files'],
  hide: ['Hides its window', 'hides its window'],
};

const HIDINGS: Record<Hiding, string> = {
  'encoded-command': 'The command is encoded, so that people cannot read it.',
  'encoded-code': 'Part of the code is encoded, so that people cannot read it.',
  'encoded-address': 'The web address is encoded, so that people cannot read it.',
  'broken-words': 'The commands are broken into pieces to get past virus scanners.',
  'encoded-file': 'The code contains another file, encoded as text.',
};

const RISKS: Record<SourceRisk, string> = {
  'ip-address':
    'The code comes from a bare number (an IP address), where a real publisher would use a name.',
  'look-alike': 'The site’s name imitates a well-known one.',
  'plain-http': 'The connection is not encrypted, so anyone on the way could change the code.',
  mailed: 'The code came in an e-mail.',
};

export const describeRisk = (risk: SourceRisk): string => RISKS[risk];

export const SENDS_SIGN_IN = 'Windows may send your user name and password hash to that server.';

export const describeHandler = (target: string): string =>
  `The link is ${target}. Links like this can be misused to download or run files.`;

export function deedsIn({ kinds, source }: Pick<Deeds, 'kinds' | 'source'>): string[] {
  return (Object.keys(ACTIONS) as ActionKind[])
    .filter((kind) => kinds.includes(kind))
    .map((kind) => (kind === 'download' && source ? `downloads from ${source}` : ACTIONS[kind][1]));
}

export const howItHides = ({ hiding }: Deeds): string[] => hiding.map((how) => HIDINGS[how]);

export const sitesNamed = ({ source, hosts }: Deeds): string | false =>
  !source && hosts.length > 0 && `The code mentions ${list(hosts)}.`;
