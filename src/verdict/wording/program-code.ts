// Sentences on what a program's code does.
import type {
  Caveat,
  CodeCapability,
  CodeResult,
  NamedFunction,
  Unread,
} from '../../code/result.ts';
import { MAX_PROGRAM_BYTES } from '../../code/limits.ts';
import { countOf, formatHex, formatPercent, formatSize } from '../../common/format.ts';
import { list, type FactRow } from './wording.ts';

const COMMON_FROM = 0.15;
const SELDOM_BELOW = 0.005;

export const CODE_CREDIT =
  'Found with capa’s rules, by Mandiant and others (Apache-2.0). A function may never run, and none of this changes the verdict.';

export const UNREAD_CODE: Record<Unread, string> = {
  packed:
    'The code is packed (compressed or encrypted), so it cannot be read here. If Bytelens unpacked the program, it is in the Contents tab.',
  'other-processor':
    'Bytelens reads only x86, x64 and .NET code, and this program is for another processor.',
  'too-large': `Bytelens reads the code of programs up to ${formatSize(MAX_PROGRAM_BYTES)}, and this one is larger.`,
  damaged: 'The program is damaged, so Bytelens cannot find its code.',
};

export const functionName = ({ address, name }: NamedFunction): string =>
  name ?? `Function at ${formatHex(address)}`;

export const capabilityTitle = ({ rule }: CodeCapability): string =>
  rule[0].toUpperCase() + rule.slice(1);

export const isCommonInCode = ({ share }: CodeCapability): boolean => share >= COMMON_FROM;

export const describeShare = ({ share }: CodeCapability): string =>
  `in ${share < SELDOM_BELOW ? `under ${formatPercent(SELDOM_BELOW)}` : formatPercent(share)} of ordinary programs`;

export const neverCalled = (names: string[]): string =>
  `The program declares ${list(names)}, but its code never calls ${names.length === 1 ? 'it' : 'them'}.`;

const CAVEATS: Record<Caveat, string> = {
  truncated: 'The file is incomplete, so some of the program is missing here.',
  mixed: 'The program has both .NET and machine code, and only the .NET code was read.',
  wrapper:
    'This program carries other files. The code here mostly comes from the tool that wrapped them, and does not show what they do.',
};

export function codeNotes({ rules, isCut, caveats }: CodeResult): string[] {
  const { unsupported = [] } = rules ?? {};
  return [
    ...caveats.map((caveat) => CAVEATS[caveat]),
    !rules &&
      'This copy of Bytelens was built without capa’s rules, so it shows the code and does not say what it does.',
    isCut && 'The program has more code than Bytelens reads, so only part of it was read.',
    unsupported.length > 0 &&
      `Bytelens cannot evaluate ${countOf(unsupported.length, 'rule')}: ${unsupported.join('; ')}.`,
  ].filter((note) => note !== false);
}

export function codeRows(code: CodeResult): FactRow[] {
  if (code.unread) return [['Functions', UNREAD_CODE[code.unread]]];
  const describe = (capability: CodeCapability): string => {
    const { attack, functions, isRuntime } = capability;
    const techniques = attack.length > 0 ? ` (${attack.map(({ id }) => id).join(', ')})` : '';
    const more = functions.length > 1 ? ` and ${functions.length - 1} more` : '';
    const where =
      functions.length > 0
        ? `: ${functions[0].name ?? formatHex(functions[0].address)}${more}`
        : '';
    return `${capabilityTitle(capability)}${techniques}, ${isRuntime ? 'only in the language’s own library' : describeShare(capability)}${where}`;
  };
  const labelled = (label: string, lines: string[]): FactRow[] =>
    lines.map((line, i) => [i === 0 ? label : '', line]);
  return [
    [
      'Functions',
      `Bytelens read ${countOf(code.functionCount, 'function')}. ${code.rules ? CODE_CREDIT : ''}`.trim(),
    ],
    ...labelled('', codeNotes(code)),
    ...labelled('Code can', code.capabilities.map(describe)),
    ...labelled(
      'Stack strings',
      code.stackStrings.map(({ text }) => text),
    ),
  ];
}
