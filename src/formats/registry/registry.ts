// Registry files (.reg): what importing one would change.
import { wideText } from '../../bytes/bytes.ts';
import { decodeText } from '../../bytes/text.ts';
import { indicatorsIn } from '../../common/indicators/indicators.ts';
import { childOf } from '../child.ts';
import type { Finding } from '../finding.ts';
import type { Child, Format } from '../format.ts';
import { extensionOf } from '../names.ts';
import { MAX_QUOTED_CHARACTERS } from '../script/limits.ts';
import { does, readCode } from '../script/read-code.ts';
import { readText } from '../text.ts';
import type { RegistryChange, RegistryEffect } from './codes.ts';

const START = /^\s{0,99}(?:Windows Registry Editor Version|REGEDIT)/i;
const VALUE = /^(?:@|"((?:\\.|[^"\\])*)")\s*=\s*(.*)/;
/** As in `hex(2):`. These are REG_SZ, REG_EXPAND_SZ and REG_MULTI_SZ, and then REG_DWORD. */
const TEXT_TYPES = ['1', '2', '7'];
const NUMBER_TYPE = '4';
const MAX_LISTED = 20;
const MAX_KEY_CHARACTERS = 1024;

/** Each pattern is tried on `key\name=value`. The most serious come first. */
// prettier-ignore
const EFFECTS: [RegistryEffect, RegExp][] = [
  ['security-off', /\\Windows Defender\\(?:Exclusions\\|.*Disable\w+=1$)|\\(?:EnableLUA|ConsentPromptBehaviorAdmin|EnableSmartScreen|EnableFirewall|TamperProtection|AmsiEnable|RunAsPPL)=0$|\\SmartScreenEnabled=Off$|\\(?:DisableTaskMgr|DisableRegistryTools|UseLogonCredential|VBAWarnings)=1$|\\Services\\(?:WinDefend|wscsvc|MpsSvc|Sense)\\Start=4$/i],
  ['hijack', /\\Image File Execution Options\\.*\\Debugger=.|\\SilentProcessExit\\|\\Winlogon\\(?:Shell=(?!explorer\.exe$)|Userinit=(?!c:\\windows\\system32\\userinit\.exe,?$))|\\(?:AppInit_DLLs|UserInitMpr\w+)=.|\\(?:exefile|ms-settings|mscfile)\\shell\\open\\command\\=(?!"%1" %\*$)/i],
  ['trust', /\\SystemCertificates\\(?:Root|AuthRoot|TrustedPublisher)\\/i],
  ['autostart', /\\CurrentVersion\\(?:Policies\\Explorer\\)?Run(?:Once(?:Ex)?)?\\|\\CurrentVersion\\Windows\\(?:Load|Run)=.|\\Command Processor\\AutoRun=|\\Active Setup\\.*StubPath=|\\TaskCache\\|\\Shell Folders\\(?:Common )?Startup=/i],
  ['service', /\\Services\\.*\\(?:ImagePath|ServiceDll)=/i],
  ['network', /\\(?:ProxyServer|AutoConfigURL|NameServer|DataBasePath|fDenyTSConnections|WUServer)=/i],
  ['browser', /\\(?:ExtensionInstallForcelist\\|Start Page=|HomepageLocation=|DefaultSearchProvider)/i],
  ['file-types', /\\shell\\[^\\]+\\command\\|\\(?:Inproc|Local)Server32\\/i],
  ['names-code', /\\Policies\\|=.*(?:\.(?:exe|dll|bat|cmd|ps1|vbs|js|hta|scr|sys)\b|https?:|\\\\\w)/i],
];
const ALARMING: RegistryEffect[] = ['security-off', 'hijack'];

const unescaped = (text: string): string => text.replace(/\\(.)/g, '$1');

function valueOf(written: string): string | null {
  if (written === '-') return null;
  if (written.startsWith('"')) return unescaped(written.slice(1, written.lastIndexOf('"')));
  if (/^dword:/i.test(written)) return String(parseInt(written.slice(6), 16));
  const [, type, digits] = /^hex(?:\((\w+)\))?:(.*)/i.exec(written) ?? [];
  if (!TEXT_TYPES.includes(type) && type !== NUMBER_TYPE) return written;
  const bytes = Uint8Array.from(digits.split(','), (pair) => parseInt(pair, 16));
  if (type === NUMBER_TYPE) return String(bytes.reduceRight((sum, byte) => sum * 256 + byte, 0));
  return (bytes[1] === 0 ? wideText(bytes) : decodeText(bytes)).replaceAll('\0', ' ').trim();
}

function changesIn(text: string): RegistryChange[] {
  const changes: RegistryChange[] = [];
  let key = '';
  for (const line of text
    .replace(/,\\[ \t]*\r?\n[ \t]*/g, ',')
    .split(/[\r\n]+/)
    .map((one) => one.trim())) {
    const [, name = '', written] = VALUE.exec(line) ?? [];
    if (line.startsWith('[')) {
      key = line.slice(1, line.lastIndexOf(']')).slice(0, MAX_KEY_CHARACTERS);
      if (key.startsWith('-')) changes.push({ key: key.slice(1), value: null });
    } else if (written && key)
      changes.push({ key, name: unescaped(name), value: valueOf(written) });
  }
  return changes;
}

function effectOf({ key, name, value }: RegistryChange): RegistryEffect | undefined {
  if (value === null) return name === undefined ? 'deletes' : undefined;
  const setting = [`\\${key}`, `\\${name}`, `=${value}`]
    .map((part) => part.slice(0, MAX_KEY_CHARACTERS))
    .join('');
  return EFFECTS.find(([, pattern]) => pattern.test(setting))?.[0];
}

/** Every installer sets up its own program, so only these say more. */
const BEYOND_INSTALLING: (RegistryEffect | undefined)[] = [
  ...ALARMING,
  'trust',
  'network',
  'browser',
];

const escaped = (text: string): string => text.replace(/[\\"]/g, '\\$&').replace(/[\r\n]/g, ' ');

/** An installer's telling changes, as a registry file that is judged like any other. */
export function registryChildren(changes: Required<RegistryChange>[]): Child[] {
  const telling = changes
    .filter((change) => BEYOND_INSTALLING.includes(effectOf(change)))
    .slice(0, MAX_LISTED);
  const entries = telling.map(
    ({ key, name, value }) =>
      `[${key.replace(/[\r\n]/g, ' ')}]\r\n"${escaped(name)}"="${escaped(value ?? '')}"`,
  );
  const text = ['Windows Registry Editor Version 5.00', ...entries].join('\r\n\r\n');
  return entries.length > 0
    ? [childOf('settings that it changes.reg', new TextEncoder().encode(text))]
    : [];
}

export const registryFile: Format = {
  recognise: ({ name, head }) =>
    extensionOf(name) === 'reg' && START.test(decodeText(head))
      ? { format: 'reg', type: 'Registry file', role: 'script' }
      : null,
  async read(file) {
    const { text, gaps } = await readText(file);
    const changes = changesIn(text).map((change) => ({ ...change, effect: effectOf(change) }));
    const order = [...EFFECTS.map(([effect]) => effect), 'deletes' as const];
    const effects = order.filter((wanted) => changes.some(({ effect }) => effect === wanted));
    const values = changes.map(({ value }) => value ?? '').join('\n');
    const code = readCode(values, 'cmd');
    const hidesCode = code.hiding.length > 0 || does(code, 'download');
    const isAlarm = hidesCode || effects.some((effect) => ALARMING.includes(effect));
    const finding: Finding =
      isAlarm || effects.length > 0
        ? {
            code: 'registry-changes',
            isAlarm,
            effects: effects.length > 0 ? effects : ['names-code'],
          }
        : { code: 'registry-plain', count: changes.length, key: changes[0]?.key ?? '' };
    const listed = [
      ...changes.filter(({ effect }) => effect),
      ...changes.filter(({ effect }) => !effect),
    ]
      .slice(0, MAX_LISTED)
      .map(({ key, name, value }) => ({
        key,
        name: name?.slice(0, MAX_QUOTED_CHARACTERS),
        value: value && value.slice(0, MAX_QUOTED_CHARACTERS),
      }));
    return {
      code: [{ text, language: 'cmd' }],
      findings: [finding],
      gaps: [...gaps, ...code.gaps],
      facts: { registry: { changes: listed, count: changes.length } },
      indicators: [...code.indicators, ...indicatorsIn(listed.map(({ key }) => key).join('\n'))],
      parts: code.layers,
    };
  },
};
