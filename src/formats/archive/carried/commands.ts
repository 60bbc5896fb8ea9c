// Tells the commands that start an installer's own files from those that do more.
import {
  fileNameIn,
  hasSuspiciousArguments,
  splitLine,
  type SetupCommand,
} from '../../bundles/commands.ts';

export type StatedCommand = Pick<SetupCommand, 'when' | 'line'>;

/** Programs of Windows' own that run or fetch whatever their arguments say. */
export const INTERPRETER =
  /\b(cmd(\.exe)?"? +\/|comspec|powershell|pwsh|mshta|[wc]script|rundll32|regsvr32|certutil|bitsadmin|forfiles|schtasks|wmic)/i;
/** Another computer, or Windows' own folders, whatever files of that name the installer holds. */
const ELSEWHERE = /^[\\/]{2}|:\/\/|^\$(SYSDIR|WINDIR)/;

export const onInstalling = (line: string): StatedCommand => ({ when: 'install', line });

/** `names` are those of the files that it unpacks, which are judged in their own right. */
export function weighCommands(stated: StatedCommand[], names: string[]): SetupCommand[] {
  const own = new Set(names.map(fileNameIn));
  const isOwn = (path: string): boolean => !ELSEWHERE.test(path) && own.has(fileNameIn(path));
  const distinct = new Map(stated.map((command) => [command.line, command]));
  return [...distinct.values()].map(({ when, line }) => {
    // A name with spaces is often written without quotes.
    const isOneName = isOwn(line) && !/\s/.test(line.slice(0, -fileNameIn(line).length));
    const [program, rest] = isOneName ? [line, ''] : splitLine(line);
    const isForeign =
      !isOwn(program) || INTERPRETER.test(line) || hasSuspiciousArguments(rest, own);
    return { when, line, isForeign };
  });
}
