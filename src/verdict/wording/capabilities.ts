// Sentences on what a program's imports and calls show that it could do.
import { formatPercent } from '../../common/format.ts';
import type { CapabilityId } from '../../formats/pe/evidence/capability-rules.ts';
import type { Capability, CapabilityLimit } from '../../formats/pe/evidence/evidence.ts';

/** The corpus has too few publishers to tell smaller shares apart. */
export const LEAST_SHARE = 0.01;

/** The description says why ordinary programs do this, and why malware does. */
// prettier-ignore
export const CAPABILITIES: Record<CapabilityId, [name: string, description: string]> = {
  connect: ['Connect to other computers',
    'Any program that uses a network does this. Malware does it to contact the attacker.'],
  listen: ['Accept network connections',
    'Servers and many runtimes do this. Backdoors do it to let an attacker in.'],
  web: ['Make web requests',
    'Programs do this for updates and online features. Malware does it to get commands.'],
  download: ['Download a file to disk',
    'Updaters do this. Malware does it to download more malware.'],
  start: ['Start other programs',
    'Programs do this to open links, documents and helper programs. Malware does it to run the files that it installs.'],
  load: ['Load more code while running',
    'Most compilers add this. Code that is loaded this way is not in this list.'],
  inject: ['Run code inside another program',
    'Debuggers, sandboxes and crash reporters do this. Malware does it to hide.'],
  hollow: ['Start a program and change its code',
    'Debuggers do this. Malware does it to run under the name of a trusted program.'],
  dump: ['Save a running program’s memory',
    'Crash reporters do this. Malware does it to steal Windows passwords.'],
  processes: ['List running programs',
    'Installers and monitoring tools do this. Malware does it to find security tools.'],
  keys: ['Watch the keyboard',
    'Programs do this for shortcuts and games. Spyware does it to record what you type.'],
  screen: ['Take screenshots',
    'Programs use the same functions for ordinary drawing. Spyware uses them to see your screen.'],
  clipboard: ['Read the clipboard',
    'Any program with a Paste command does this. Malware does it to steal passwords and wallet addresses.'],
  microphone: ['Record sound',
    'Media programs and games do this. Spyware does it to listen to you.'],
  camera: ['Use cameras',
    'Video programs do this. Spyware does it to watch you.'],
  'read-registry': ['Read the registry',
    'Programs do this to read settings. Malware does it to learn about the computer.'],
  'write-registry': ['Change the registry',
    'Programs do this to save settings. Malware does it to start with Windows.'],
  service: ['Install a service or driver',
    'Servers and installers do this. Malware does it to keep running after a restart.'],
  'stop-service': ['Stop services',
    'Installers do this. Ransomware does it to stop backups and databases.'],
  privileges: ['Change its own rights, or act as another user',
    'Programs do this for backups, links and restarts. Malware does it to get more control.'],
  accounts: ['Create user accounts',
    'Administration tools do this. Attackers do it to keep access to the computer.'],
  secrets: ['Read saved passwords',
    'Programs do this to read their own saved passwords. Malware does it to steal those of other programs.'],
  encrypt: ['Encrypt data',
    'Programs do this for secure connections and storage. Ransomware does it to lock files.'],
  certificates: ['Install certificates',
    'Programs do this for secure connections, usually in a private store. Malware does it so that Windows trusts the attacker.'],
  'list-files': ['List files and folders',
    'Most compilers add this. Malware does it to find documents to steal or encrypt.'],
  'delete-files': ['Delete files',
    'Programs do this to remove temporary files. Malware does it to remove its traces.'],
  'file-times': ['Change the dates of files',
    'Archivers and installers do this to restore dates. Malware does it to make its files look old.'],
  permissions: ['Change file permissions',
    'Installers and archivers do this. Malware does it to block access to files.'],
  identify: ['Read the user name',
    'Programs do this for settings and logs. Malware does it to identify its victim.'],
  'network-setup': ['Read the network settings',
    'Programs that use a network do this. Malware does it to find other computers.'],
  shares: ['List shared network folders',
    'File managers do this. Worms and ransomware do it to spread.'],
  debugger: ['Detect a debugger',
    'Microsoft’s compiler adds this. Malware does it to act harmless while it is being analyzed.'],
  shutdown: ['Restart or shut down Windows',
    'Installers do this when they finish. Malware does it after damaging the system.'],
};

export const CAPABILITY_LIMITS: Record<CapabilityLimit, string> = {
  packed:
    'The program is packed, which hides its real imports. It may do much more than this list shows.',
  dotnet:
    'This list comes from the .NET and Windows functions that the program declares. It shows what the program could do, not what it does. The program can load more functions while it runs.',
  'dotnet-hidden':
    'The .NET code is obfuscated or unreadable. The program may do much more than this list shows.',
  stub: 'This list describes only the installer or runtime. The files that it contains or loads can do more.',
  go: 'This list comes from the Go functions in the program, including some that Go adds by itself. It shows what the program could do, not what it does.',
  'go-hidden':
    'The names of the Go functions are hidden. The program may do much more than this list shows.',
  'late-bound':
    'Programs of this type load most functions while they run. The program may do much more than this list shows.',
  imports:
    'Imports show what a program could do, not what it does. The program can load more functions while it runs.',
};

/** `usual` is the share in words. */
export type WordedCapability = Capability & { name: string; description: string; usual: string };

export function wordCapability(capability: Capability): WordedCapability {
  const { id, share, peers } = capability;
  const [name, description] = CAPABILITIES[id];
  const amount = share < LEAST_SHARE ? `Under ${formatPercent(LEAST_SHARE)}` : formatPercent(share);
  return {
    ...capability,
    name,
    description,
    usual: `${amount} of ordinary ${peers} can do this too.`,
  };
}
