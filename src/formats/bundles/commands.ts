// What an installer runs. Its own files are judged as children, and all else as one script.
import { childOf } from '../child.ts';
import type { Gap } from '../finding.ts';
import type { Part } from '../format.ts';
import { baseName, extensionOf, runsWhenOpened } from '../names.ts';
import { MAX_COMMAND_BYTES, MAX_QUOTED } from './limits.ts';
import { shortened } from './stock.ts';

export interface SetupCommand {
  when: 'install' | 'uninstall' | 'shortcut' | 'start-up';
  line: string;
  /** It does more than start one of the installer's own files or show a web page. */
  isForeign: boolean;
}

export interface SetupFacts {
  /** Such as "Inno Setup 6.3.0". */
  kind: string;
  /** These three are its author's own claims. */
  product?: string;
  version?: string;
  publisher?: string;
  /** The first few. */
  commands: Pick<SetupCommand, 'when' | 'line'>[];
  commandCount: number;
}

export const START_UP_KEY = /\\CurrentVersion\\(Run|RunOnce|Policies\\Explorer\\Run)\\?$/i;
export const TOO_MANY_COMMANDS: Gap = {
  code: 'limit',
  limit: 'command-bytes',
  max: MAX_COMMAND_BYTES,
};

/** Its first word, or what it opens with in quotes, and the rest. */
export function splitLine(line: string): [string, string] {
  const [first, quoted, bare] = /^"([^"]*)"|^(\S*)/.exec(line)!;
  return [quoted ?? bare, line.slice(first.length).trim()];
}

/** Without its folder, which may be a variable such as `[APP]` or `{app}`. */
export const fileNameIn = (path: string): string => baseName(path.replace(/[\\\]}]/g, '/'));

/**
 * An address, enough text for a script, or a file that was judged as plain data can put a harmless
 * program to any use. `own` holds the `fileNameIn` of each of the installer's files.
 */
export function hasSuspiciousArguments(text: string, own: Set<string>): boolean {
  if (text.length > 256 || /:\/\/|\\\\/.test(text)) return true;
  const names = [...text.split('"'), ...text.split(/["\s=]/)].map(fileNameIn);
  return names.some(
    (name) => name && own.has(name) && !runsWhenOpened(name) && extensionOf(name) !== 'dll',
  );
}

export function setupFacts(
  { kind, ...claims }: Omit<SetupFacts, 'commands' | 'commandCount'>,
  commands: SetupCommand[],
): SetupFacts {
  const [product, version, publisher] = [claims.product, claims.version, claims.publisher].map(
    (text) => (text ? shortened(text) : undefined),
  );
  const quoted = commands
    .toSorted((a, b) => Number(b.isForeign) - Number(a.isForeign))
    .slice(0, MAX_QUOTED)
    .map(({ when, line }) => ({ when, line: shortened(line) }));
  return { kind, product, version, publisher, commands: quoted, commandCount: commands.length };
}

export function* commandParts(commands: SetupCommand[]): Generator<Part> {
  const lines = commands.filter(({ isForeign }) => isForeign).map(({ line }) => line);
  if (lines.length === 0) return;
  const [first, count] = [shortened(lines[0]), lines.length];
  yield { code: 'runs-commands', first, count };
  let length = 0;
  const kept = lines.filter((line) => (length += line.length) <= MAX_COMMAND_BYTES);
  if (kept.length < count) yield TOO_MANY_COMMANDS;
  yield childOf('commands that it runs.cmd', new TextEncoder().encode(kept.join('\r\n')));
}
