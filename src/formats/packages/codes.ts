// The findings and facts of packages, and of the settings files that say what they run.
import type { Deeds } from '../script/judge.ts';

/** When something runs. `start-up` is with the editor or with Python, and `login` with the computer. */
export type Moment =
  'install' | 'uninstall' | 'open-folder' | 'start-up' | 'login' | 'launch' | 'use' | 'import';

/** A command, or a file whose path counts from the manifest's folder. */
export type Hook = { when: Moment } & ({ command: string } | { file: string });

export interface ManifestFacts {
  /** Its author's own claims. */
  name?: string;
  version?: string;
  hooks: Hook[];
}

/** How the files in a kind of package come to run, beside what its manifests say. */
export interface PackagePlan {
  hooks?: [path: RegExp, when: Moment][];
  /** It has a step of installing, so it is worth saying that this runs nothing. */
  isInstalled?: boolean;
  /** It installs for all users and runs its scripts as root. This matches the files that it does not install. */
  ownFiles?: RegExp;
  /** It lays out a whole tree of folders, in which links are normal. */
  hasLinks?: boolean;
}

/** What a package for the whole system puts on the computer. */
export interface Installed {
  files: number;
  services: number;
}

export interface PackageRuns {
  when: Moment;
  /** The first file that runs, or the manifest's command. */
  file?: string;
  command?: string;
  /** Of that, and of the files that it names. */
  deeds: Deeds;
  /** Together they read secrets and send data. */
  isAlarm: boolean;
  installed?: Installed;
}

// prettier-ignore
export type ExtensionAbility =
  | 'cookies' | 'pages' | 'traffic' | 'debugger' | 'programs' | 'proxy' | 'history' | 'clipboard' | 'screen'
  | 'extensions' | 'search' | 'files' | 'current-page' | 'personal' | 'downloads' | 'tabs' | 'mail';

export interface ExtensionReach {
  /** The most telling first. */
  abilities: ExtensionAbility[];
  sites: string[] | 'all';
  /** The sites from which it may load code, and the one outside the stores from which it updates. */
  codeFrom: string[];
  updatesFrom?: string;
  isBroad: boolean;
}

declare module '../finding.ts' {
  interface FindingData {
    'package-runs': PackageRuns;
    'package-plain': { installed?: Installed };
    'extension-can': ExtensionReach;
  }

  interface FactData {
    manifest: ManifestFacts;
    extension: { permissions: string[]; scripts: string[] };
  }
}
