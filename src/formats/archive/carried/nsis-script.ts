// Reads what an NSIS script starts and calls. It is compiled code, which is not followed step by step.
import { viewOf } from '../../../bytes/bytes.ts';
import { DamageError } from '../../../bytes/damage.ts';
import { START_UP_KEY } from '../../bundles/commands.ts';
import { baseName, extensionOf, runsWhenOpened } from '../../names.ts';
import type { RegistryChange } from '../../registry/codes.ts';
import { MAX_NSIS_SCRIPT_BYTES } from '../limits.ts';
import { INTERPRETER, onInstalling, type StatedCommand } from './commands.ts';

/** The instructions that matter here, whose numbers are the same in NSIS 2 and 3. */
const [RENAME, DELETE, REMOVE_FOLDER, PUSH_OR_POP, COPY_FILES, OPEN_FILE] = [
  16, 21, 23, 31, 46, 55,
];
const [SHELL_EXECUTE, EXECUTE, CALL_LIBRARY, CREATE_SHORTCUT, WRITE_REGISTRY] = [
  40, 41, 44, 45, 51,
];
const [INSTRUCTIONS_BLOCK, STRINGS_BLOCK, LANGUAGES_BLOCK] = [2, 3, 4];
const WRITE_ACCESS = 0x40000000;
const WITH_CONTENTS = 2;
/** A whole drive or one of the user's own folders, and not something that an installer put there. */
const ALL_OF_A_FOLDER =
  /^(?:[a-z]:(?:\\Users)?|\$(?:PROFILE|DOCUMENTS|DESKTOP|PICTURES|WINDIR|SYSDIR))\\?(?:\*(?:\.\*)?)?$/i;
const INSTRUCTION_BYTES = 28;
/** The longest that any build of NSIS allows. */
const MAX_STRING_LENGTH = 8192;

const NAMED_VARIABLES =
  'CMDLINE INSTDIR OUTDIR EXEDIR LANGUAGE TEMP PLUGINSDIR EXEPATH EXEFILE'.split(' ');
/** By their CSIDL numbers. */
const SHELL_FOLDERS: Partial<Record<number, string>> = {
  0x05: 'DOCUMENTS',
  0x07: 'SMSTARTUP',
  0x10: 'DESKTOP',
  0x1a: 'APPDATA',
  0x1c: 'LOCALAPPDATA',
  0x24: 'WINDIR',
  0x25: 'SYSDIR',
  0x27: 'PICTURES',
  0x28: 'PROFILE',
};
const STARTS_PROGRAMS = /^(nsexec|execdos|execcmd)::exec|^(stdutils|shellexecasuser|uac)::.*exec/i;

export interface Dialect {
  isUnicode: boolean;
  is64Bit: boolean;
  /** NSIS 3 marks variables in a string with the lowest characters, and NSIS 2 with high ones. */
  isVersion3: boolean;
}

export interface NsisScript {
  commands: StatedCommand[];
  settings: Required<RegistryChange>[];
  /** Such as `inetc::get`. */
  pluginCalls: string[];
  /** Files that would run when opened, and that it creates by writing, copying or renaming. */
  madeFiles: string[];
  /** Whole drives and user's folders that it empties. */
  wiped: string[];
  /** The web pages that it opens. */
  pages: string[];
  writesHostsFile: boolean;
  /** All its strings, one a line. */
  text: string;
}

function variableName(index: number): string {
  if (index < 20) return index < 10 ? `${index}` : `R${index - 10}`;
  return NAMED_VARIABLES[index - 20] ?? `_${index}_`;
}

/** Spells out the variables in the string that starts at `start`, and says where it ends. */
function readString(
  units: Uint8Array | Uint16Array,
  start: number,
  dialect: Dialect,
): [string, number] {
  const { isUnicode, isVersion3 } = dialect;
  const skipMark = isUnicode ? 0xe000 : 252;
  const [skip, variable, shell, language] = isVersion3
    ? [4, 3, 2, 1]
    : [0, 1, 2, 3].map((i) => skipMark + i);
  const end = Math.min(units.length, start + MAX_STRING_LENGTH);
  let [text, at] = ['', start];
  while (at < end && units[at] !== 0) {
    const unit = units[at++];
    if (unit !== variable && unit !== shell && unit !== language) {
      text += String.fromCharCode(unit === skip ? units[at++] : unit);
      continue;
    }
    const [low, high] = isUnicode
      ? [units[at] & 0xff, units[at++] >> 8]
      : [units[at++], units[at++]];
    const index = (low & 0x7f) | ((high & 0x7f) << 7);
    if (unit === variable) text += `$${variableName(index)}`;
    else text += unit === shell ? `$${SHELL_FOLDERS[low] ?? 'FOLDER'}` : `$(text ${index})`;
  }
  return [text, at];
}

/** Opening a web page is not a command. */
const isCommand = ({ line }: StatedCommand): boolean =>
  /[^"\s]/.test(line) && !/^"https?:/i.test(line);

/** At its start, so that a sentence which mentions PowerShell does not count. */
function startsInterpreter(text: string): boolean {
  const at = text.search(INTERPRETER);
  return at >= 0 && !/\s/.test(text.slice(0, at)) && /\s[-/"$]|\shttp/.test(text);
}

function readActions(
  instructions: DataView,
  stringAt: (offset: number) => string,
): Omit<NsisScript, 'text'> {
  const commands: StatedCommand[] = [];
  const settings: NsisScript['settings'] = [];
  const pluginCalls = new Set<string>();
  const madeFiles: string[] = [];
  const wiped: string[] = [];
  let pushed: number[] = [];
  for (let at = 0; at < instructions.byteLength; at += INSTRUCTION_BYTES) {
    const word = (n: number): number => instructions.getInt32(at + 4 * n, true);
    const text = (n: number): string => stringAt(word(n));
    const fileAndArguments = (): string => `"${text(2)}" ${text(3)}`.trim();
    const opcode = word(0);
    if (opcode === EXECUTE) commands.push(onInstalling(text(1)));
    if (opcode === SHELL_EXECUTE) commands.push(onInstalling(fileAndArguments()));
    if (opcode === CREATE_SHORTCUT && word(3) !== 0)
      commands.push({ when: 'shortcut', line: fileAndArguments() });
    if (opcode === WRITE_REGISTRY && START_UP_KEY.test(text(2)))
      commands.push({ when: 'start-up', line: text(4) });
    if (opcode === WRITE_REGISTRY) settings.push({ key: text(2), name: text(3), value: text(4) });
    const deletes = opcode === DELETE || (opcode === REMOVE_FOLDER && word(2) & WITH_CONTENTS);
    if (deletes && ALL_OF_A_FOLDER.test(text(1))) wiped.push(text(1));
    if (opcode === OPEN_FILE && word(2) & WRITE_ACCESS) madeFiles.push(text(4));
    if ([RENAME, COPY_FILES].includes(opcode) && extensionOf(text(1)) !== extensionOf(text(2)))
      madeFiles.push(text(2));
    if (opcode === CALL_LIBRARY) {
      const library = text(1).replaceAll('\\', '/');
      const call = `${baseName(library).replace(/\.dll$/, '')}::${text(2)}`;
      if (library.startsWith('$PLUGINSDIR')) pluginCalls.add(call);
      // A plug-in's arguments are pushed just before the call, the last one first.
      const args = STARTS_PROGRAMS.test(call) ? pushed.reverse().map(stringAt) : [];
      commands.push(onInstalling(args.filter((arg) => !arg.startsWith('/')).join(' ')));
    }
    if (opcode === PUSH_OR_POP && word(2) === 0 && word(3) === 0) pushed.push(word(1));
    else pushed = [];
  }
  return {
    commands,
    settings,
    pluginCalls: [...pluginCalls],
    madeFiles: madeFiles.filter(runsWhenOpened),
    wiped,
    pages: commands.flatMap(({ line }) => /^"(https?:[^"$]+)"/i.exec(line)?.[1] ?? []),
    writesHostsFile: madeFiles.some((path) => /\\drivers\\etc\\hosts$/i.test(path)),
  };
}

export function parseScript(header: Uint8Array, dialect: Dialect): NsisScript {
  const view = viewOf(header);
  // After a word of flags, each block has an offset as wide as a pointer, and a count.
  const blockBytes = dialect.is64Bit ? 12 : 8;
  if (header.length < 4 + 8 * blockBytes) throw new DamageError('missing');
  const offsetOf = (block: number): number => view.getUint32(4 + block * blockBytes, true);
  const first = offsetOf(INSTRUCTIONS_BLOCK);
  const end =
    first + INSTRUCTION_BYTES * view.getUint32((INSTRUCTIONS_BLOCK + 1) * blockBytes, true);
  if (end > header.length) throw new DamageError('invalid');

  const table = new Uint8Array(header.subarray(offsetOf(STRINGS_BLOCK), offsetOf(LANGUAGES_BLOCK)));
  const units = dialect.isUnicode ? new Uint16Array(table.buffer, 0, table.length >> 1) : table;
  const strings: string[] = [];
  for (let at = 0; at < units.length; at++) {
    const [text, textEnd] = readString(units, at, dialect);
    if (text) strings.push(text);
    at = textEnd;
  }

  // Many instructions can name one long string.
  let unitsLeft = MAX_NSIS_SCRIPT_BYTES;
  const { commands, ...actions } = readActions(viewOf(header.subarray(first, end)), (offset) => {
    const [text] = offset > 0 ? readString(units, offset, dialect) : [''];
    if ((unitsLeft -= text.length) < 0) throw new DamageError('too-large');
    return text;
  });
  // A command that is first put in a variable shows only among the strings.
  const indirect = strings.filter(startsInterpreter).map(onInstalling);
  return {
    commands: [...indirect, ...commands].filter(isCommand),
    ...actions,
    text: strings.join('\n'),
  };
}
