// Weighs a document. Macros and links are facts: hiding, disguise and starting unasked are alarms.
import type { Finding, Graded } from '../finding.ts';
import type { ActionKind } from '../script/word.ts';
import { deedsOf, fetchesCode, type Deeds } from '../script/judge.ts';
import { does, readCode, type Code } from '../script/read-code.ts';
import type { Context, Reading } from '../format.ts';
import { HANDLER, indicatorsOfAddresses, outsideHost } from '../lnk/remote.ts';
import type { DocumentKind } from './codes.ts';
import { MAX_LISTED } from './limits.ts';
import { conductOf, READ_AS, type Conduct } from './macros.ts';
import { Stop, DocumentSurvey, type DocumentCommand, type Macro, type Remote } from './survey.ts';

const LANGUAGES = ['vba', 'xlm', 'js'] as const;
const RISKY: ActionKind[] = ['download', 'run', 'evaluate', 'write', 'persist', 'weaken'];
const INTERPRETER =
  /\b(?:cmd|powershell|pwsh|mshta|[wc]script|regsvr32|rundll32|certutil|msiexec|bitsadmin|wmic)\b|\.(?:exe|bat|vbs|js|hta|scr|lnk|ps1)\b/i;
const ADOBE = /(?:^|\.)adobe\.com$/i;
const SHARE = /^(?:file:|[\\/]{2})/i;

const has = ({ kinds }: Deeds, ...wanted: ActionKind[]): boolean =>
  kinds.some((kind) => wanted.includes(kind));

function judgeMacros(
  { all, automatic, isOpaque, startsBlindly }: Conduct,
  language: Macro['language'],
  { tricks, autoStarts }: DocumentSurvey,
  noun: DocumentKind,
): Finding[] {
  const isHiddenSheet = language === 'xlm' && tricks.has('hidden-sheet');
  const hides = all.hiding.length > 0 || isHiddenSheet;
  // Forms in PDFs often call eval as they open, and offer a newer reader from its maker.
  const opensSite = has(automatic, 'download') && automatic.hosts.some((host) => !ADOBE.test(host));
  const acts = language === 'js' ? has(automatic, 'run') || opensSite : has(automatic, ...RISKY);
  const isAutomatic = acts || startsBlindly || (autoStarts.size > 0 && hides);
  const fetches = has(automatic, 'download') && has(automatic, 'run', 'evaluate');
  const isGrave =
    acts && (automatic.hiding.length > 0 || isHiddenSheet || (fetches && has(automatic, 'hide')));
  const isOpenEnded = isOpaque || hides || has(all, ...RISKY);
  if (!isOpenEnded) return [];
  // The answer tells what happens on opening, unless a part that must be asked for does more.
  const describesOpening = acts || (has(automatic, 'delete') && !has(all, ...RISKY) && !hides);
  const isAlarm = isAutomatic || (language === 'js' && hides);
  return [
    {
      code: 'document-macro',
      isAlarm,
      isGrave,
      ...(describesOpening ? automatic : all),
      runsOnOpening: isAutomatic || describesOpening,
      noun,
      language,
      isAutomatic,
      isHiddenSheet,
    },
  ];
}

function judgeCommand(
  { via, line, isAutomatic }: DocumentCommand,
  code: Code,
  noun: DocumentKind,
): Finding {
  const isGrave = code.hiding.length > 0 || fetchesCode(code) || does(code, 'hide');
  const isProgram = INTERPRETER.test(line) || outsideHost(line) !== null;
  return {
    code: 'document-command',
    isAlarm: isProgram,
    isGrave: isProgram && isGrave,
    ...deedsOf(code),
    noun,
    via,
    line,
    isAutomatic,
  };
}

function judgeRemote({ kind, target }: Remote, noun: DocumentKind): Finding[] {
  const host = outsideHost(target);
  if (HANDLER.test(target)) return [{ code: 'document-handler', target }];
  if (!host) return [];
  // A picture from the web runs nothing, but Windows signs in to a share with the user's name.
  const isShare = SHARE.test(target);
  const isAlarm = kind !== 'data' || isShare;
  return [{ code: 'document-remote', isAlarm, noun, kind, host, isShare }];
}

/** One finding for each code and grade, so that a thousand fields make one sentence. */
function distinct(findings: Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.filter(
    ({ code, isAlarm, isGrave }: Pick<Finding, 'code'> & Partial<Graded>) =>
      seen.size < seen.add(`${code} ${isAlarm} ${isGrave}`).size,
  );
}

function judge(survey: DocumentSurvey, noun: DocumentKind): Reading {
  const { macros, autoStarts, commands, remotes, links, files, runnable, tricks } = survey;
  const findings: Finding[] = [];
  const indicators = LANGUAGES.flatMap((language) => {
    const conduct = conductOf(survey, language);
    if (conduct) findings.push(...judgeMacros(conduct, language, survey, noun));
    return conduct?.indicators ?? [];
  });
  for (const command of commands) {
    const code = readCode(command.line, 'cmd');
    findings.push(judgeCommand(command, code, noun));
    indicators.push(...code.indicators);
  }
  findings.push(...remotes.flatMap((remote) => judgeRemote(remote, noun)));
  for (const target of links) {
    // A "!" in a link to a share takes Outlook and Word past Protected View.
    if (
      HANDLER.test(target) ||
      (SHARE.test(target) && target.includes('!') && outsideHost(target))
    ) {
      findings.push({ code: 'document-handler', target });
    }
  }
  if (runnable.length > 0) {
    const [name, runsCode] = [runnable[0], autoStarts.size > 0];
    findings.push({ code: 'document-program', noun, name, runsCode });
  }
  const shown = [...tricks].filter((trick) => trick !== 'hidden-sheet');
  if (shown.length > 0) {
    findings.push({ code: 'document-trick', noun, tricks: shown });
  }
  const sites = [...new Set([...links].flatMap((link) => outsideHost(link) ?? []))];
  const counts = { macros: macros.length, files: files.length, sites: sites.length };
  const isPlain = findings.every((found) => found.code === 'document-remote' && !found.isAlarm);
  if (isPlain && survey.gaps.size === 0) {
    const isAutomatic = autoStarts.size > 0;
    findings.push({ code: 'document-plain', noun, isAutomatic, ...counts });
  }
  const targets = [...remotes.map(({ target }) => target), ...links];
  const first = (items: Iterable<string>): string[] => [...new Set(items)].slice(0, MAX_LISTED);
  return {
    findings: distinct(findings),
    gaps: [...survey.gaps.values()],
    facts: {
      document: {
        counts,
        isPdf: noun === 'PDF',
        macros: first(macros.map(({ name }) => name)),
        autoStarts: first(autoStarts),
        commands: first(commands.map(({ line }) => line)),
        remotes: first(remotes.map(({ target }) => target)),
        files: first(files),
        sites: first(sites),
        hasForm: survey.hasForm,
      },
    },
    indicators: [...indicators, ...indicatorsOfAddresses(targets)],
    code: [
      ...macros.map(({ name, source, language }) => ({
        name,
        text: source,
        language: READ_AS[language],
      })),
      ...commands.map(({ line }) => ({ name: 'Command', text: line, language: 'cmd' as const })),
    ],
    preview: survey.preview?.toString(),
    parts: survey.children,
    childCount: survey.children.length,
  };
}

/** Runs a format's reader, and weighs what it found, even if it stopped part of the way. */
export async function readDocument(
  noun: DocumentKind,
  context: Context,
  read: (survey: DocumentSurvey) => Promise<void>,
): Promise<Reading> {
  const survey = new DocumentSurvey(context.budget, context.passwords, context);
  try {
    await survey.attempt({}, () => read(survey));
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    survey.addGap(error.gap);
  }
  const named = new Set(survey.shownLinks.map(({ address }) => address));
  const others = [...survey.links]
    .filter((address) => !named.has(address))
    .map((address) => ({ address }));
  return survey.qrCodes.addTo({ ...judge(survey, noun), links: [...survey.shownLinks, ...others] });
}
