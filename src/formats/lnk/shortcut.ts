// Windows shortcuts: what one starts, and how it keeps that out of sight.
import { magic, startsWith } from '../../bytes/bytes.ts';
import { indicatorsIn } from '../../common/indicators/indicators.ts';
import { KIB, MIB } from '../../common/sizes.ts';
import { childAt } from '../child.ts';
import type { Finding } from '../finding.ts';
import type { Format } from '../format.ts';
import { linksInText } from '../links/find.ts';
import { extensionOf, runsWhenOpened } from '../names.ts';
import { deedsOf } from '../script/judge.ts';
import { does, readCode, type Code } from '../script/read-code.ts';
import type { ShortcutTrick } from './codes.ts';
import { parseLink, type ShortcutFields } from './parse.ts';
import { outsideShare } from './remote.ts';

/** The header's size and class id. */
const LINK_START = magic('L\0\0\0\x01\x14\x02\0\0\0\0\0\xc0\0\0\0\0\0\0F');
/** Its structures have 16-bit lengths, so they end well within this. */
const MAX_LINK_BYTES = MIB;
const MIN_APPENDED_BYTES = 64;
/** The Properties box shows only the start of a command. */
const PADDING = /\s{64}/;
const MAX_QUOTED_ARGUMENTS = 2 * KIB;

/** Programs that run whatever their command line says. */
const INTERPRETERS =
  /(?:^|[\\/])(cmd|powershell|powers~\d|pwsh|pythonw?|node|javaw?|autoit3|mshta|wscript|cscript|rundll32|regsvr32|conhost|forfiles|msiexec|wmic|bitsadmin|certutil|curl|ssh|scp|ftp|schtasks|pcalua|msbuild|installutil|odbcconf|hh|SyncAppvPublishingServer)(?:\.exe|\.vbs)?[".\s]{0,999}$|%comspec%/i;
const DOCUMENT_ICON =
  /\.(?:pdf|docx?|xlsx?|pptx?|txt|rtf|jpe?g|png)$|(?:acro(?:bat|rd32)|pdffile\w*|winword|wordicon|excel|xlicons|powerpnt|wordpad|write|notepad|msedge|iexplore|photoviewer)\.(?:exe|dll|ico)$/i;

/** Installers keep a program's icon in a file of its own. Each pair is that file and its program. */
const OWN_ICONS: [icon: RegExp, program: RegExp][] = [
  [/^wordicon\.exe$/, /^winword\.exe$/],
  [/^xlicons\.exe$/, /^excel\.exe$/],
  [/^(pdffile\w*\.ico|acro(bat|rd32)\.\w+)$/, /^acro(bat|rd32)\.exe$/],
  [/^write\.exe$/, /^wordpad\.exe$/],
];
const INSTALLED =
  /^(?:c:\\program files(?: \(x86\))?|%programfiles(?:\(x86\))?%|(?:\.\.\\){1,9}program files(?: \(x86\))?)\\(?!.*\.\.)/i;

const lastPart = (path: string): string => path.slice(path.lastIndexOf('\\') + 1).toLowerCase();

function ownsIcon(target: string, icon: string): boolean {
  const [program, file] = [lastPart(target), lastPart(icon)];
  const isPair = OWN_ICONS.some(([icons, programs]) => icons.test(file) && programs.test(program));
  return program === file || (isPair && INSTALLED.test(target));
}

/** Windows names its own shortcuts after the file that they open, extension and all. */
function openedExtension({ targets, arguments: given = '' }: ShortcutFields): string | undefined {
  const [extension, ...others] = new Set(targets.map((path) => extensionOf(lastPart(path))));
  return others.length === 0 && given.trim() === '' ? extension : undefined;
}

function tricksOf(link: ShortcutFields, appendedBytes: number): ShortcutTrick[] {
  const { icon = '', targets, isMinimised, arguments: given = '' } = link;
  const isBorrowed = DOCUMENT_ICON.test(icon) && !ownsIcon(targets[0] ?? '', icon);
  const tricks: (ShortcutTrick | false)[] = [
    isBorrowed && 'document-icon',
    PADDING.test(given) && 'padded',
    isMinimised && 'minimised',
    appendedBytes >= MIN_APPENDED_BYTES && 'appended',
  ];
  return tricks.filter((trick) => trick !== false);
}

function judge(link: ShortcutFields, code: Code, tricks: ShortcutTrick[]): Finding {
  const { targets, arguments: given = '' } = link;
  const [target = ''] = targets;
  const host = [...targets, link.icon].map(outsideShare).find(Boolean);
  const interpreter = targets.map((path) => INTERPRETERS.exec(path)).find(Boolean);
  const isBrowser = /(?:chrome|msedge|firefox)(?:_proxy)?\.exe$/i.test(target);
  const isDisguised = tricks.some((trick) => trick !== 'minimised');

  const share = given
    .match(/\\\\[^\s"]{1,300}/g)
    ?.map(outsideShare)
    .find(Boolean);
  // Many other programs can be made to pass a command on.
  const passesOn =
    code.hiding.length > 0 ||
    does(code, 'download', 'evaluate') ||
    (!isBrowser && /https?:/i.test(given));

  if ((interpreter || passesOn) && given.trim() !== '') {
    const named = interpreter ? (interpreter[1] ?? 'cmd').toLowerCase() : lastPart(target);
    const program = /powers(?:hell|~)|pwsh/i.test(`${named} ${given}`) ? 'powershell' : named;
    const command = { program, tricks, ...deedsOf(code) };
    const isHidden = code.hiding.length > 0 || does(code, 'hide') || isDisguised;
    const fetches = does(code, 'download') || Boolean(share);
    const isGrave = (fetches && isHidden) || (code.hiding.length > 0 && isDisguised);
    const isAlarm = isHidden || fetches || does(code, 'evaluate', 'write', 'weaken', 'persist');
    // What a command starts lies outside the shortcut, so a plain one is neither cleared nor blamed.
    if (isAlarm || !host) return { code: 'shortcut-command', isAlarm, isGrave, ...command };
  }
  const remote = host ?? share;
  if (remote) return { code: 'shortcut-remote', host: remote };
  const startsCode = targets.some((path) => runsWhenOpened(lastPart(path)));
  return isDisguised && startsCode && !isBrowser
    ? { code: 'shortcut-disguised', target, tricks }
    : { code: 'shortcut-plain', target };
}

export const shortcut: Format = {
  recognise: ({ head }) =>
    startsWith(head, LINK_START)
      ? { format: 'lnk', type: 'Windows shortcut', role: 'shortcut' }
      : null,
  async read({ source }) {
    const link = parseLink(await source.read(0, MAX_LINK_BYTES));
    const {
      targets,
      arguments: given = '',
      icon,
      workingFolder,
      description,
      machine,
      isMinimised,
      end,
    } = link;
    const command = given.replace(/\s+/g, ' ').trim();
    const code = readCode(`${targets[0] ?? ''} ${command}`, 'cmd');
    const appended = { offset: end, size: source.size - end };
    const tricks = tricksOf(link, appended.size);
    const shown = command.slice(0, MAX_QUOTED_ARGUMENTS);
    return {
      facts: {
        shortcut: {
          targets,
          arguments: shown,
          icon,
          workingFolder,
          description,
          machine,
          isMinimised,
        },
      },
      code: [{ text: `${targets[0] ?? ''} ${given}`, language: 'cmd' }],
      findings: [judge(link, code, tricks)],
      opens: appended.size < MIN_APPENDED_BYTES ? openedExtension(link) : undefined,
      links: linksInText(`${targets.join(' ')} ${command}`),
      gaps: code.gaps,
      indicators: [
        ...indicatorsIn([...targets, command, icon].join('\n')),
        ...code.hiddenIndicators,
      ],
      parts: [
        ...code.layers,
        ...(tricks.includes('appended') ? [childAt('appended data', source, appended)] : []),
      ],
    };
  },
};
