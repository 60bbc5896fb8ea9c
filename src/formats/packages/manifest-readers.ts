// The settings files that make something run, and what each says.
import { decodeHTML } from 'entities';
import { parse as parseJsonc } from 'jsonc-parser';
import { decodeText } from '../../bytes/text.ts';
import { parsePlist } from '../apple/plist.ts';
import type { Reading } from '../format.ts';
import type { Language } from '../script/syntax/spans.ts';
import { itemsIn, recordIn, textIn, textsIn, type Settings } from '../settings.ts';
import type { Hook, ManifestFacts, Moment } from './codes.ts';
import { readExtension } from './extension.ts';
import { MAX_LISTED_SETTINGS } from './limits.ts';

export type Manifest = ManifestFacts & Pick<Reading, 'findings' | 'facts'>;

export interface ManifestKind {
  /** Matches the file's path, in lower case. */
  path: RegExp;
  type: string;
  /** Of its commands, where they are not for a shell. */
  language?: Language;
  /** Null for another file of the same name. */
  read(bytes: Uint8Array, path: string): Manifest | null;
}

const commands = (when: Moment, lines: unknown): Hook[] =>
  textsIn(lines)
    .filter((line) => line.trim())
    .map((command) => ({ when, command }));
const files = (when: Moment, paths: unknown): Hook[] =>
  textsIn(paths).map((file) => ({ when, file }));
const captured = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), (match) => match[1]);
const claims = ({ name, id, version }: Settings): Omit<ManifestFacts, 'hooks'> => ({
  name: textIn(name ?? id),
  version: textIn(version),
});

/** Editors and browsers allow comments, and the parser goes on after a fault as they do. */
const json = (bytes: Uint8Array): Settings => recordIn(parseJsonc(decodeText(bytes)));

function readPackageJson(bytes: Uint8Array, path: string): Manifest {
  const manifest = json(bytes);
  const {
    preinstall,
    install,
    postinstall,
    prepare,
    'vscode:uninstall': uninstall,
  } = recordIn(manifest.scripts);
  if (/(^|\/)extension\/package\.json$/.test(path)) {
    const isEager = textsIn(manifest.activationEvents).some((event) =>
      /^(\*|onStartupFinished)$/.test(event),
    );
    const hooks = [
      ...files(isEager ? 'start-up' : 'use', [manifest.main, manifest.browser]),
      ...commands('uninstall', uninstall),
    ];
    return { ...claims(manifest), hooks };
  }
  // npm runs `prepare` only for a package that does not come from a registry.
  const isPublished = /(^|\/)package\/package\.json$|\/node_modules\//.test(path);
  const lines = textsIn([preinstall, install, postinstall, !isPublished && prepare]);
  // One script may start others by their names.
  for (const line of lines) {
    for (const name of captured(line, /\b(?:npm run|yarn(?: run)?|pnpm(?: run)?) ([\w:.-]+)/g)) {
      const next = textIn(recordIn(manifest.scripts)[name]);
      if (next && !lines.includes(next) && lines.length < MAX_LISTED_SETTINGS) lines.push(next);
    }
  }
  // A package from a bare address was never seen by a registry, and can change at any time.
  const fetched = textsIn(Object.values(recordIn(manifest.dependencies))).filter((from) =>
    /^https?:/.test(from),
  );
  const onInstalling = commands('install', [
    ...lines,
    ...fetched.map((from) => `npm install ${from}`),
  ]);
  return {
    ...claims(manifest),
    hooks: [...onInstalling, ...files('import', manifest.main ?? 'index.js')],
  };
}

function readTasks(bytes: Uint8Array): Manifest {
  const tasks = itemsIn(json(bytes).tasks).map(recordIn);
  // Such a task can start the others.
  if (!tasks.some(({ runOptions }) => recordIn(runOptions).runOn === 'folderOpen'))
    return { hooks: [] };
  const lines = tasks
    .flatMap((task) => [task, task.windows, task.osx, task.linux].map(recordIn))
    .map(({ command, args, script }) =>
      textsIn([command, ...itemsIn(args), script && `npm run ${textIn(script)}`]).join(' '),
    );
  return { hooks: commands('open-folder', lines) };
}

function readLaunchAgent(bytes: Uint8Array): Manifest | null {
  const { Label: name, Program: program, ProgramArguments: args } = parsePlist(bytes) ?? {};
  const words = [...textsIn(program), ...textsIn(args)];
  return textIn(name) && words.length > 0
    ? { name: textIn(name), hooks: commands('login', words.join(' ')) }
    : null;
}

function readJavaManifest(bytes: Uint8Array): Manifest {
  const text = decodeText(bytes).replace(/\r?\n /g, '');
  const classes = captured(text, /^(?:Main|Premain|Launcher-Agent|Start)-Class: *(\S+)/gm);
  return { name: /^Implementation-Title: *(.+)/m.exec(text)?.[1], hooks: files('launch', classes) };
}

function readFabricMod(bytes: Uint8Array): Manifest {
  const mod = json(bytes);
  const entries = Object.values(recordIn(mod.entrypoints)).flatMap(itemsIn);
  return {
    ...claims(mod),
    hooks: files(
      'launch',
      entries.map((entry) => recordIn(entry).value ?? entry),
    ),
  };
}

/** For files of `Key: value` or `key = "value"` lines. */
function readFields(bytes: Uint8Array): Manifest | null {
  const text = decodeText(bytes);
  const field = (key: string): string | undefined =>
    new RegExp(`^(?:${key}) ?[:=] ?["']?([^"'\\r\\n]+)`, 'im').exec(text)?.[1];
  const name = field('package|name|modid');
  return name ? { name, version: field('version'), hooks: files('launch', field('main')) } : null;
}

/** Its JavaScript runs as soon as the installer is opened, and can start any program through `system.run`. */
function readDistribution(bytes: Uint8Array): Manifest | null {
  const text = decodeHTML(decodeText(bytes));
  if (!/<installer-(gui-)?script\b/.test(text)) return null;
  const calls = captured(text, /\bsystem\W{1,3}run(?:Once)?\W{0,2}\((.{1,4000})/g);
  const lines = calls.map((args) =>
    args.replace(/["'] ?, ?["']/g, ' ').replace(/^ ?["']|["'] ?\)[; ]*$/g, ''),
  );
  return { name: /<title>([^<]+)/.exec(text)?.[1], hooks: commands('install', lines) };
}

const linesOf =
  (when: Moment, pattern: RegExp) =>
  (bytes: Uint8Array): Manifest => ({
    hooks: commands(when, captured(decodeText(bytes), pattern)),
  });

// prettier-ignore
export const MANIFESTS: ManifestKind[] = [
  { path: /(^|\/)package\.json$/, type: 'Package manifest (package.json)', read: readPackageJson },
  { path: /(^|\/)tasks\.json$/, type: 'VS Code tasks', read: readTasks },
  { path: /(^|\/)binding\.gyp$/, type: 'Build settings for npm',
    read: (bytes) => ({ hooks: commands('install', ['node-gyp rebuild', ...captured(decodeText(bytes), /<!@?\((.{1,4000})\)/g)]) }) },
  { path: /(^|\/)manifest\.json$/, type: 'Browser extension manifest',
    read(bytes) {
      const manifest = json(bytes);
      return manifest.manifest_version ? { ...claims(manifest), hooks: [], ...readExtension(manifest) } : null;
    } },
  // Python runs each such line whenever it starts.
  { path: /\.pth$/, type: 'Python path file', language: 'py', read: linesOf('start-up', /^(import[ \t].*)/gm) },
  { path: /(^|\/)pyproject\.toml$/, type: 'Python build settings',
    read(bytes) {
      const text = decodeText(bytes);
      const [[folder], [backend]] = [/^backend-path ?= ?\[\s{0,9}["']([^"']*)/gm, /^build-backend ?= ?["']([\w.]+)/gm].map((pattern) => captured(text, pattern));
      return folder === undefined || !backend ? null : { hooks: files('install', `${folder}/${backend.replaceAll('.', '/')}`) };
    } },
  { path: /\.desktop$/, type: 'Linux shortcut', read: linesOf('launch', /^[ \t]{0,9}Exec[ \t]{0,9}=(.*)/gm) },
  { path: /\.service$/, type: 'Linux service', read: linesOf('login', /^[ \t]{0,9}Exec\w{0,12}[ \t]{0,9}=[-+@!]{0,3}((?:\\\n|.)*)/gm) },
  { path: /\.plist$/, type: 'macOS launch agent', read: readLaunchAgent },
  { path: /(^|\/)distribution$/, type: 'macOS installer settings', read: readDistribution },
  { path: /(^|\/)meta-inf\/manifest\.mf$/, type: 'Java manifest', read: readJavaManifest },
  { path: /(^|\/)fabric\.mod\.json$/, type: 'Game mod manifest', read: readFabricMod },
  { path: /(^|\/)(meta-inf\/(neoforge\.)?mods\.toml|plugin\.yml)$/, type: 'Game mod manifest', read: readFields },
  { path: /(\.dist-info\/metadata|\/pkg-info|\/debian\/control)$/, type: 'Package description', read: readFields },
];
