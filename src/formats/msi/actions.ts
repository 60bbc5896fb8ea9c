// What a Windows Installer package runs: its custom actions, services, start-up entries and shortcuts.
import { group } from 'd3-array';
import {
  fileNameIn,
  hasSuspiciousArguments,
  splitLine,
  START_UP_KEY,
  type SetupCommand,
} from '../bundles/commands.ts';
import { MAX_COMMAND_BYTES } from '../bundles/limits.ts';
import type { RegistryChange } from '../registry/codes.ts';
import type { Database, MsiRow } from './database.ts';

/** The low three bits of an action's type say what it is, and two more where that comes from. */
const [DLL, EXE, SETTING, JSCRIPT, VBSCRIPT, NESTED] = [1, 2, 3, 5, 6, 7];
const [IN_BINARY, IN_FILE, IN_TEXT, IN_PROPERTY] = [0, 0x10, 0x20, 0x30];
const SCRIPT_EXTENSIONS: Partial<Record<number, string>> = { [JSCRIPT]: 'js', [VBSCRIPT]: 'vbs' };
/** The entry points of stock libraries that run whatever they are given, and where they look for it. */
const RUNS_ITS_DATA = /Exec(64)?$|^Launch|RunAsAdmin/i;
const DATA_PROPERTY = /^((Wix(Quiet|Silent)|Qt)Exec(64)?CmdLine|Wix(Unelevated)?ShellExecTarget)$/;
const RUNS_POWERSHELL = /PowerShell/i;

export interface Actions {
  changes: Required<RegistryChange>[];
  commands: SetupCommand[];
  /** Scripts that are written into the tables. */
  scripts: { name: string; text: string }[];
  /** The extension under which each script among the binaries must be judged, by its key. */
  binaryScripts: Map<string, string>;
  /** Some text was left out, past `MAX_COMMAND_BYTES`. */
  isCut: boolean;
}

const typeOf = ({ Type = '' }: MsiRow): [kind: number, place: number] => [
  Number(Type.slice(0, 8)) & 7,
  Number(Type.slice(0, 8)) & 0x30,
];

function setsProperty(action: MsiRow): boolean {
  const [kind, place] = typeOf(action);
  return kind === SETTING && place === IN_PROPERTY;
}

/** Each property's first value, and every value that an action gives it. */
function settingsOf(properties: MsiRow[], actions: MsiRow[]): Map<string, string[]> {
  const settings = [
    ...properties.map(({ Property = '', Value = '' }) => [Property, Value]),
    ...actions.filter(setsProperty).map(({ Source = '', Target = '' }) => [Source, Target]),
  ];
  const byName = [...group(settings, ([name]) => name)];
  return new Map(byName.map(([name, pairs]) => [name, pairs.map(([, value]) => value)]));
}

class ActionList implements Omit<Actions, 'changes'> {
  commands: SetupCommand[] = [];
  scripts: Actions['scripts'] = [];
  binaryScripts = new Map<string, string>();
  private length = 0;
  private readonly installed: Set<string>;

  constructor(
    private readonly settings: Map<string, string[]>,
    private readonly paths: Map<string, string>,
  ) {
    this.installed = new Set([...paths.values()].map(fileNameIn));
  }

  /** One string can be used by every row, so the text is counted as it is taken. */
  get isCut(): boolean {
    return this.length > MAX_COMMAND_BYTES;
  }

  /** "[#key]" is one of its files, and so is "[FOLDER]name" if it installs one of that name. */
  run(when: SetupCommand['when'], program: string, args: string, isOwn = false): void {
    const key = /^\[[#!](.*)\]$/.exec(program)?.[1] ?? '';
    const name = /^\[(?!System|Windows)\w+\](.+)$/.exec(program)?.[1] ?? '';
    isOwn ||= this.paths.has(key) || this.installed.has(fileNameIn(name));
    const path = (this.paths.get(key) ?? program).replace(
      /^\[System(64)?Folder\]/,
      '%SystemRoot%\\System32\\',
    );
    const line = `${path.includes(' ') ? `"${path}"` : path} ${args}`.trim();
    this.length += line.length + 1;
    if (this.isCut) return;
    const spelledOut = args.replace(/\[[#!]([\w.]{1,72})\]/g, (text, key) =>
      fileNameIn(this.paths.get(key) ?? text),
    );
    const isForeign = !isOwn || hasSuspiciousArguments(spelledOut, this.installed);
    this.commands.push({ when, line, isForeign });
  }

  runLines(when: SetupCommand['when'], lines: string[] = []): void {
    for (const line of lines) if (!this.isCut) this.run(when, ...splitLine(line));
  }

  addScripts(action: string, extension: string, texts: string[] = []): void {
    const name = `custom action ${action.slice(0, 72).replace(/[/\\.]/g, '_')}.${extension}`;
    for (const text of texts) {
      this.length += text.length;
      this.run('install', name, '', true);
      if (this.isCut) return;
      this.scripts.push({ name, text });
    }
  }

  addAction(row: MsiRow): void {
    const { Action = '', Source = '', Target = '' } = row;
    const [kind, place] = typeOf(row);
    const extension = SCRIPT_EXTENSIONS[kind];
    const origin = place === IN_FILE ? `[#${Source}]` : `Binary/${Source}`;
    if (kind === SETTING || this.isCut) return;
    if (kind === NESTED) return this.run('install', 'msiexec', `/i ${Source} ${Target}`);
    if (place === IN_BINARY || place === IN_FILE) {
      if (extension && place === IN_BINARY) this.binaryScripts.set(Source, extension);
      // An installed file is judged by its own name, which need not say that it is run as a script.
      if (extension && place === IN_FILE) return this.run('install', 'wscript', origin);
      this.run('install', origin, kind === EXE ? Target : Target && `(${Target})`, true);
      if (kind !== DLL) return;
      const data = this.settings.get(Action);
      if (RUNS_POWERSHELL.test(Target)) {
        this.addScripts(Action, 'ps1', data ?? this.settings.get('CustomActionData'));
      } else if (RUNS_ITS_DATA.test(Target)) this.runLines('install', data);
    } else if (extension) {
      this.addScripts(Action, extension, place === IN_TEXT ? [Target] : this.settings.get(Source));
    } else if (place === IN_TEXT) this.runLines('install', [Target]);
    else {
      for (const program of this.settings.get(Source) ?? [`[${Source}]`]) {
        if (this.isCut) return;
        this.run('install', program.replaceAll('"', ''), Target);
      }
    }
  }
}

export async function readActions(
  database: Database,
  properties: MsiRow[],
  paths: Map<string, string>,
): Promise<Actions> {
  const actions = await database.rows('CustomAction');
  const settings = settingsOf(properties, actions);
  const list = new ActionList(settings, paths);
  for (const row of actions) list.addAction(row);
  for (const [name, values] of settings)
    if (DATA_PROPERTY.test(name)) list.runLines('install', values);
  for (const { Name = '', Arguments = '' } of await database.rows('ServiceInstall')) {
    if (!list.isCut) list.run('start-up', `service:${Name}`, Arguments, true);
  }
  const registry = await database.rows('Registry');
  for (const { Key = '', Value } of registry) {
    if (Value && START_UP_KEY.test(Key.slice(-64))) list.runLines('start-up', [Value]);
  }
  for (const { Target = '', Arguments } of await database.rows('Shortcut')) {
    // Without brackets, the target is a feature of the package itself.
    if (Arguments && !list.isCut) list.run('shortcut', Target, Arguments, !Target.includes('['));
  }
  const { commands, scripts, binaryScripts, isCut } = list;
  // A number is written with a # before it.
  const changes = registry.map(({ Key = '', Name = '', Value = '' }) => ({
    key: Key,
    name: Name,
    value: Value.replace(/^#(?=\d)/, ''),
  }));
  return { commands, scripts, changes, binaryScripts, isCut };
}
