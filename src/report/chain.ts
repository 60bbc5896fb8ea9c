// The way from a file to the harm, such as: e-mail → archive → shortcut → command → site.
import type { Finding, Gap } from '../formats/finding.ts';
import type { InnerFile } from '../verdict/codes.ts';
import { isAlarm } from '../verdict/decide.ts';
import { nounOf } from '../verdict/wording/wording.ts';
import type { Report } from './report.ts';

export interface ChainStep {
  noun: string;
  /** The whole name of a file, or the host of a site. */
  name?: string;
  host?: string;
}

export interface Chain {
  steps: ChainStep[];
  /** The file inside that is to blame. */
  blamed?: InnerFile;
  /** What that file would run, decoded. */
  command?: string;
}

/** By a finding's code, the step between the file and the site. */
const MEANS: Partial<Record<string, string>> = {
  'shortcut-command': 'command',
  'document-command': 'command',
  'document-macro': 'macro',
  'link-misleads': 'link',
};

function stepsBeyond(lead: Finding | Gap): ChainStep[] {
  const { source, host, hosts, isQrCode } = lead as {
    source?: string;
    host?: string;
    hosts?: string[];
    isQrCode?: boolean;
  };
  const means = isQrCode ? 'QR code' : MEANS[lead.code];
  const site = source ?? (lead.code.startsWith('sender-') ? undefined : host) ?? hosts?.[0];
  return [...(means ? [{ noun: means }] : []), ...(site ? [{ noun: 'site', host: site }] : [])];
}

/** `inside` are files below this one. The chain has no steps where there is no alarm, or nothing beyond the file. */
export function chainOf(
  { file, findings, verdict }: Report,
  inside: { name: string; noun: string }[],
): Chain {
  const alarms = findings.filter(isAlarm);
  const held = alarms.filter((alarm) => alarm.code === 'holds-alarm');
  // A misleading name may lead the answer, while another file does the harm.
  const blamed = (held.find(({ level }) => level === verdict.level) ?? held[0])?.inner;
  const lead = blamed?.lead ?? alarms.find((alarm) => stepsBeyond(alarm).length > 0) ?? alarms[0];
  if (!lead) return { steps: [] };
  const between = inside
    .filter(({ name }) => blamed?.name.startsWith(`${name}/`))
    .sort((a, b) => a.name.length - b.name.length);
  const beyond = [
    ...between.map(({ name, noun }) => ({ name, noun })),
    ...(blamed ? [{ name: blamed.name, noun: blamed.isBody ? 'text' : nounOf(blamed) }] : []),
    ...stepsBeyond(lead),
  ];
  return {
    steps: beyond.length > 0 && file.format !== 'link' ? [{ noun: nounOf(file) }, ...beyond] : [],
    blamed,
    command: 'command' in lead ? lead.command : undefined,
  };
}
