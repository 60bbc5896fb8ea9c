// Sentences on pasted commands and registry files.
import { countOf } from '../../common/format.ts';
import type { RegistryChange, RegistryEffect } from '../../formats/registry/codes.ts';
import { DISCONNECT } from './advice.ts';
import { deedsIn, describeRisk, howItHides, sitesNamed } from './deeds.ts';
import { list, sentences, type FactWordings, type Wordings } from './wording.ts';

const NO_REAL_SITE =
  'No real website asks you to paste a command to prove that you are human, to fix an error or to open a file.';

const EFFECTS: Record<RegistryEffect, string> = {
  'security-off': 'turn off Windows security features',
  hijack: 'make Windows run another program in place of its own',
  trust: 'make Windows trust a new certificate',
  autostart: 'make a program start with Windows',
  service: 'set up a service or a driver',
  network: 'change how this computer connects to the network',
  browser: 'change your browser’s extensions or start page',
  'file-types': 'change which program opens some files or menu commands',
  deletes: 'delete whole groups of settings',
  'names-code': 'change settings that name a program, an address or a policy',
};

export const COMMAND_SENTENCES = {
  command: {
    headline({ kinds, source }, { role }) {
      const subject =
        role === 'mail' ? 'This e-mail asks you to run a command that' : 'This command';
      const runs = kinds.includes('evaluate') || kinds.includes('run');
      if (kinds.includes('download') && runs)
        return `${subject} downloads code${source ? ` from ${source}` : ''} and runs it`;
      const [first] = deedsIn({ kinds, source });
      if (first) return `${subject} ${first}`;
      return role === 'mail'
        ? `${subject} is hidden`
        : 'Bytelens cannot tell what this command does';
    },
    detail: (command) =>
      sentences(
        ...howItHides(command),
        command.kinds.includes('hide') && 'The command hides its window.',
        command.risk && describeRisk(command.risk),
        command.hasPretext && 'Words have been added to make the command look like a check.',
        sitesNamed(command),
        NO_REAL_SITE,
      ),
    advice: ({ isAlarm }) =>
      isAlarm
        ? `Do not paste or run this command. Close the page or message that asked you to. If you have already run it, ${DISCONNECT} Then change your passwords from another device.`
        : 'Run this command only if you looked for it yourself, in the instructions of a publisher that you trust.',
  },
  'registry-changes': {
    headline: ({ effects: [first] }) => `This registry file would ${EFFECTS[first]}`,
    detail: ({ effects: [, ...others], isAlarm }) =>
      sentences(
        others.length > 0 && `It would also ${list(others.map((effect) => EFFECTS[effect]))}.`,
        isAlarm
          ? 'Malware makes changes like these.'
          : 'Both ordinary software and malware make such changes.',
      ),
    advice: ({ isAlarm }) =>
      isAlarm
        ? 'Do not open this file, because opening it makes the changes.'
        : 'Open this file only if you want these changes and trust its author.',
  },
  'registry-plain': {
    detail: ({ count, key }) =>
      `Opening this file would change ${countOf(count, 'Windows setting')}${key ? `, starting in ${key}` : ''}. Bytelens found none that starts a program or turns off protection.`,
    advice: () => 'Open this file only if you know what the settings are for.',
  },
} satisfies Wordings;

function describeChange({ key, name, value }: RegistryChange): string {
  if (name === undefined) return `Deletes ${key}`;
  const setting = `${key}\\${name || '(default)'}`;
  return value === null ? `Deletes ${setting}` : `Sets ${setting} to ${value}`;
}

export const REGISTRY_FACTS = {
  registry: ({ changes, count }) => [
    ['Changes', changes.map(describeChange).join('\n')],
    ['Not listed', count > changes.length && countOf(count - changes.length, 'more change')],
  ],
} satisfies FactWordings;
