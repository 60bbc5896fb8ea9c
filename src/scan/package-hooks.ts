// Follows what a package runs, from each hook into the files that it names.
import { greatest } from 'd3-array';
import type { Hook, Moment, PackageRuns } from '../formats/packages/codes.ts';
import { MAX_FOLLOWED_FILES } from '../formats/packages/limits.ts';
import type { Deeds } from '../formats/script/judge.ts';
import { MAX_HOSTS } from '../formats/script/limits.ts';
import type { ActionKind } from '../formats/script/word.ts';
import type { Report } from '../report/report.ts';

/** What a name may leave out of a module's path. */
const ENDINGS = ['', '.js', '.cjs', '.mjs', '/index.js', '.py', '/__init__.py'];
const SERIOUS: ActionKind[] = [
  'remote-shell',
  'prompt',
  'download',
  'steal',
  'send',
  'weaken',
  'evaluate',
  'persist',
];
/** In so few files, reading secrets and sending data belong together. */
const SHORT_CHAIN = 4;
/** Those that need the least from the user come first. */
const MOMENTS: Moment[] = [
  'install',
  'open-folder',
  'start-up',
  'uninstall',
  'use',
  'launch',
  'import',
];
/** The user means to run such code, so it is worth telling only where it is in doubt itself. */
const ASKED_FOR: Moment[] = ['launch', 'import'];

interface Runnable {
  path: string;
  deeds: Deeds;
  loads: string[];
  isCleared: boolean;
}

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

function normalised(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

function deedsIn({ findings, facts }: Report): Deeds {
  const { hosts = [], source } = findings.find((finding) => 'kinds' in finding) ?? {};
  return { kinds: facts?.script?.actions.map(({ kind }) => kind) ?? [], hiding: [], hosts, source };
}

export class PackageHooks {
  private readonly files = new Map<string, Runnable>();
  /** Each with the path of the manifest that states it, or of the file itself. */
  private readonly hooks: [Hook, string][] = [];

  addFile(path: string, child: Report): void {
    if (child.file.role !== 'script' && child.file.role !== 'program') return;
    const loads = child.facts?.script?.loads ?? [];
    this.files.set(path, {
      path,
      deeds: deedsIn(child),
      loads,
      isCleared: child.verdict.level === 'no-signs',
    });
  }

  addHook(hook: Hook, statedIn: string): void {
    if (MOMENTS.includes(hook.when)) this.hooks.push([hook, statedIn]);
  }

  private resolve(name: string, folders: string[]): Runnable | undefined {
    const paths = folders.flatMap((folder) =>
      ENDINGS.map((ending) => normalised(folder + name + ending)),
    );
    return this.files.get(paths.find((path) => this.files.has(path)) ?? '');
  }

  private reachedFrom(first: Runnable, root: string): Runnable[] {
    const reached = new Set([first]);
    for (const { path, loads } of reached) {
      for (const name of loads) {
        const next = this.resolve(name, [folderOf(path), root, '']);
        if (next && reached.size < MAX_FOLLOWED_FILES) reached.add(next);
      }
    }
    return [...reached];
  }

  private follow([hook, statedIn]: [Hook, string]): PackageRuns[] {
    const { when } = hook;
    const root = folderOf(statedIn).replace(/\.vscode\/$/, '');
    const first = 'file' in hook ? this.resolve(hook.file, [root, '']) : this.files.get(statedIn);
    const reached = first ? this.reachedFrom(first, root) : [];
    const telling = ASKED_FOR.includes(when)
      ? reached.filter(({ isCleared, deeds }) => !isCleared && deeds.kinds.length > 0)
      : reached;
    if (ASKED_FOR.includes(when) && telling.length === 0) return [];
    const all = telling.map(({ deeds }) => deeds);
    // A command that only starts a file is best told by that file's name.
    const isPassedOn =
      'command' in hook && reached.length > 1 && all[0].kinds.every((kind) => kind === 'run');
    const kinds = [...new Set(all.slice(Number(isPassedOn)).flatMap((deeds) => deeds.kinds))];
    const hosts = [...new Set(all.flatMap((deeds) => deeds.hosts))].slice(0, MAX_HOSTS);
    const file =
      'file' in hook ? (telling[0]?.path ?? hook.file) : isPassedOn ? reached[1].path : undefined;
    const steals = kinds.includes('steal') && kinds.includes('send');
    return [
      {
        when,
        ...(file && { file }),
        ...('command' in hook && { command: hook.command }),
        deeds: { kinds, hiding: [], hosts, source: all.find(({ source }) => source)?.source },
        isAlarm: steals && when === 'install' && reached.length <= SHORT_CHAIN,
      },
    ];
  }

  /** The hook that tells the most, if the package has any. */
  mostTelling(): PackageRuns | undefined {
    const weightOf = ({ isAlarm, deeds, when }: PackageRuns): number =>
      1000 * Number(isAlarm) +
      10 * SERIOUS.filter((kind) => deeds.kinds.includes(kind)).length -
      15 * MOMENTS.indexOf(when);
    return greatest(
      this.hooks.flatMap((hook) => this.follow(hook)),
      weightOf,
    );
  }
}
