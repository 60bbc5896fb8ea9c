// What an Inno Setup script installs, fetches and runs.
import {
  fileNameIn,
  hasSuspiciousArguments,
  splitLine,
  START_UP_KEY,
  type SetupCommand,
} from '../bundles/commands.ts';
import { childPath } from '../bundles/stock.ts';
import type { RegistryChange } from '../registry/codes.ts';
import type { Layout } from './layouts.ts';
import type { InnoRecord, Setup } from './records.ts';

const WEB_PAGE = /^(https?:\/\/|mailto:)/i;
/** The uninstaller is a copy of the setup program. */
const UNINSTALLER = '{uninstallexe}';

export interface InnoScript {
  /** The paths to which each location is written, by its index. */
  paths: Map<number, string[]>;
  /** Where it takes files from that it does not hold: paths and web addresses. */
  outside: string[];
  commands: SetupCommand[];
  settings: Required<RegistryChange>[];
}

/** So that the checks for scripts know Windows's own programs. */
const spelledOut = (path: string): string =>
  path
    .replace(/^\{cmd\}/i, 'cmd.exe')
    .replace(/^\{sys(native|wow64)?\}/i, '%SystemRoot%\\System32')
    .replace(/^\{win\}/i, '%SystemRoot%');

function commandsOf({ rows }: Setup, installed: Set<string>): SetupCommand[] {
  const names = new Set([...installed].map(fileNameIn));
  const command = (when: SetupCommand['when'], program: string, args: string): SetupCommand => {
    const isKnown = installed.has(program.toLowerCase()) || WEB_PAGE.test(program);
    const path = spelledOut(program);
    const line = `${path.includes(' ') ? `"${path}"` : path} ${args}`.trim();
    return { when, line, isForeign: !isKnown || hasSuspiciousArguments(args, names) };
  };
  const run = (when: SetupCommand['when'], { texts: [program, args] }: InnoRecord): SetupCommand =>
    command(when, program, args);
  return [
    ...rows.runs.map((row) => run('install', row)),
    ...rows.uninstallRuns.map((row) => run('uninstall', row)),
    ...rows.registry
      .filter(({ texts: [key, , value] }) => value && START_UP_KEY.test(key))
      .map(({ texts: [, , value] }) => command('start-up', ...splitLine(value))),
    // A shortcut with no arguments only opens something.
    ...rows.shortcuts
      .filter(({ texts: [, , args] }) => args)
      .map(({ texts: [, program, args] }) => command('shortcut', program, args)),
  ];
}

export function readScript(setup: Setup, { locationAt }: Layout): InnoScript {
  const [paths, outside]: [InnoScript['paths'], string[]] = [new Map(), []];
  const installed = new Set([UNINSTALLER]);
  for (const { texts, fixed } of setup.rows.files) {
    const [origin, destination] = texts;
    const location = fixed.getInt32(locationAt, true);
    if (location < 0 && origin) outside.push(origin);
    if (location < 0) continue;
    installed.add(destination.toLowerCase());
    if (!paths.has(location)) paths.set(location, []);
    paths.get(location)!.push(childPath(destination));
  }
  const settings = setup.rows.registry.map(({ texts: [key, name, value] }) => ({
    key,
    name,
    value,
  }));
  return { paths, outside, commands: commandsOf(setup, installed), settings };
}
