// Tells the commands that start an installer's own files from those that do more.
import { hasTellingArguments, splitLine, type Command } from '../../bundles/commands.ts';
import { baseName } from '../../names.ts';

export type StatedCommand = Pick<Command, 'when' | 'line'>;

/** Programs of Windows' own that run or fetch whatever their arguments say. */
export const INTERPRETER =
  /\b(cmd(\.exe)?"? +\/|comspec|powershell|pwsh|mshta|[wc]script|rundll32|regsvr32|certutil|bitsadmin|forfiles|schtasks|wmic)/i;
/** A path that starts with one of NSIS's variables lies where the installer has put its files. */
const IN_OWN_FOLDER = /^\$(?!SYSDIR|WINDIR)/;

export const onInstalling = (line: string): StatedCommand => ({ when: 'install', line });

/** `names` are those of the files that it unpacks, which are judged in their own right. */
export function weighCommands(stated: StatedCommand[], names: string[]): Command[] {
  const own = new Set(names.map(baseName));
  const isOwn = (path: string): boolean =>
    IN_OWN_FOLDER.test(path) || own.has(baseName(path.replaceAll('\\', '/')));
  const distinct = new Map(stated.map((command) => [command.line, command]));
  return [...distinct.values()].map(({ when, line }) => {
    const [program, rest] = splitLine(line);
    // A name with spaces is often written without quotes.
    const startsOwnFile = isOwn(program) || own.has(baseName(line));
    const isForeign = !startsOwnFile || INTERPRETER.test(line) || hasTellingArguments(rest);
    return { when, line, isForeign };
  });
}
