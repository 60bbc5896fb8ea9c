// What a document's macros and scripts can do, and which of it they do without being asked.
import type { Indicator } from '../../common/indicators/indicator.ts';
import type { ActionKind } from '../script/word.ts';
import { deedsOf, isObfuscated, type Deeds } from '../script/judge.ts';
import { readCode, type Code } from '../script/read-code.ts';
import { Syntax } from '../script/syntax/syntax.ts';
import type { Macro, DocumentSurvey } from './survey.ts';

export interface Conduct {
  /** Of all the code, and of the part that starts by itself. */
  all: Deeds;
  automatic: Deeds;
  /** It reaches outside the document in a way that reading does not resolve. */
  isOpaque: boolean;
  /** What starts by itself works out which part of Windows to call, so that no name shows it. */
  startsBlindly: boolean;
  indicators: Indicator[];
}

/** Procedures that Office calls by their name, on opening or closing, or as a control is drawn. */
const AUTO_START =
  /^(?:Auto_?(?:Open|Close|Exec|Exit|New)|Document_?(?:Open|Close|BeforeClose|Change|New|ContentControlOnEnter)|NewDocument|Workbook_(?:Open|Activate|Deactivate|Close|BeforeClose|WindowActivate)|Worksheet_(?:Calculate|Activate)|OnSlideShowPageChange|\w{1,64}_(?:Painted|Painting|Layout|GotFocus|MouseHover|MouseEnter|BeforeNavigate2|DocumentComplete|DownloadBegin|NavigateError))$/i;
const PROCEDURE =
  /^[ \t]{0,99}(?:(?:Public|Private|Friend|Static)[ \t]{1,99}){0,2}(?:Declare[ \t]{1,99}(?:PtrSafe[ \t]{1,99})?)?(?:Sub|Function|Property[ \t]{1,99}[GLS]et)[ \t]{1,99}([\p{L}\w\ufffd]{1,255})/gimu;
const WORD = /[\p{L}\w\ufffd]+/gu;
/** Objects that can reach no further than the document's own data. */
const HARMLESS_OBJECT =
  /CreateObject\("(?:Scripting\.Dictionary|VBScript\.RegExp|System\.Collections\.\w{1,20})"\)/gi;
const VBA_REACHES_OUT =
  /\b(?:CreateObject|GetObject|CallByName|Declare|Shell|Kill|FileCopy|SendKeys|VBProject|DDEInitiate|FollowHyperlink|CreateUnoService|New (?:Wsh|IWsh|Scripting\.File|FileSystem)\w*)\b|\bFor (?:Output|Binary|Append)\b/i;
const COMPUTED_OBJECT =
  /\bCreateObject\((?! ?"[\w.]{1,99}" ?[,)])|\bGetObject\([^"\n,]{1,200}\)[^]{0,200}?\.Create\b/i;
/** It may call any procedure, as the name is put together while it runs. */
const RUNS_COMPUTED_NAME = /\bApplication\.Run[ (]{1,2}(?![ (]|"[^"\n]{1,255}" ?(?:[,)\r\n]|$))/i;
/** The shell's objects by their types and class ids, and its verbs that start a file. */
const STARTS_BY_SHELL =
  /\bNew (?:IWshRuntimeLibrary\.)?WshShell\b|72C24DD5-D70A|F935DC22-1CF0|9BA05972-F6A8|C08AFD90-F2A1|Shell\.Application"\)\.Open\b|\.InvokeVerb/i;
const WRITES_MACROS = /\.(?:AddFromString|InsertLines|OrganizerCopy)\b|\bVBComponents\.Import\b/i;
const RUNS_MEMORY = /\b(?:VirtualAlloc(?:Ex)?|CreateThread|WriteProcessMemory)\b/i;

/** What `readCode` does not know, since only these languages have it. */
const OWN_ACTIONS: Record<Macro['language'], [ActionKind, RegExp][]> = {
  vba: [
    ['evaluate', RUNS_MEMORY],
    ['evaluate', WRITES_MACROS],
    ['run', STARTS_BY_SHELL],
    ['write', /\bFor Binary\b[^]{0,400}?\bPut #?\w/i],
    ['download', /\b(?:Workbooks|Documents)\.(?:Open|Add)\b[^\n]{0,40}"https?:/i],
  ],
  xlm: [
    ['run', /\b(?:EXEC|CALL|REGISTER)\(/i],
    ['write', /\bFWRITE(?:LN)?\(/i],
    ['evaluate', /\bFORMULA(?:\.FILL|\.ARRAY)?\(/i],
  ],
  js: [
    ['run', /\bnLaunch["']?\s{0,9}:\s{0,9}["']?[12]/],
    ['download', /\b(?:launchURL|getURL|gotoURL)["'\]\s]{0,9}\(|\bSOAP\.|\bNet\.HTTP/],
    ['download', /\b(?:submitForm|openDoc|importAnFDF)\s{0,9}\([^\n]{0,40}(?:\/\/|\\\\)\w/],
  ],
};
const RUNS_DECODED =
  /\beval\s{0,9}\(\s{0,9}(?:unescape|decodeURI|String\.fromCharCode|util\.stringFromStream)/;
/** A heap spray, and the calls of Acrobat's best-known flaws. */
const PDF_EXPLOIT =
  /(?:%u[\da-f]{4}){2}|\b(?:collectEmailInfo|Collab\.getIcon|customDictionaryOpen)\b|newPlayer\(null\)|printf\(["']%\d{4}/i;

const joinLines = (source: string): string => source.replace(/[ \t]_\r?\n/g, ' ');

/** The text of each procedure and declaration, by its name in lower case. */
function proceduresOf(macros: Macro[], autoStarts: Set<string>): Map<string, string> {
  const procedures = new Map<string, string>();
  for (const text of macros.map(({ source }) => new Syntax(joinLines(source), 'vbs').statements)) {
    const heads = [...text.matchAll(PROCEDURE)];
    heads.forEach(({ 1: name, index }, i) => {
      const key = name.toLowerCase();
      procedures.set(key, (procedures.get(key) ?? '') + text.slice(index, heads[i + 1]?.index));
      if (AUTO_START.test(name)) autoStarts.add(name);
    });
  }
  return procedures;
}

/** A procedure counts as called wherever a statement names it, as `Application.Run` takes a string. */
function reachableVba(macros: Macro[], autoStarts: Set<string>): string {
  const procedures = proceduresOf(macros, autoStarts);
  const names = new Set([...autoStarts].map((name) => name.toLowerCase()));
  for (const name of names) {
    for (const word of procedures.get(name)?.toLowerCase().match(WORD) ?? []) {
      if (procedures.has(word)) names.add(word);
    }
  }
  const reached = [...names].map((name) => procedures.get(name) ?? '').join('\n');
  return RUNS_COMPUTED_NAME.test(reached) ? [...procedures.values()].join('\n') : reached;
}

const sourceOf = (macros: Macro[]): string => macros.map(({ source }) => source).join('\n');

/** A macro sheet's formulas are no Basic, and any of their texts may be run. */
export const READ_AS = { vba: 'vbs', xlm: 'hta', js: 'js' } as const;

function read(text: string, language: Macro['language']): { code: Code; deeds: Deeds } {
  const code = readCode(text, READ_AS[language]);
  const deeds = deedsOf(code);
  const own = OWN_ACTIONS[language].flatMap(([kind, pattern]) =>
    pattern.test(code.plain.statements) || pattern.test(code.syntax.statements) ? kind : [],
  );
  const isScrambled =
    language === 'js' && (isObfuscated(text) || RUNS_DECODED.test(text) || PDF_EXPLOIT.test(text));
  if (isScrambled) deeds.hiding = [...new Set([...deeds.hiding, 'encoded-code' as const])];
  return { code, deeds: { ...deeds, kinds: [...new Set([...deeds.kinds, ...own])] } };
}

/** Adds the procedures that start by their name to the survey's `autoStarts`. */
export function conductOf(survey: DocumentSurvey, language: Macro['language']): Conduct | null {
  const macros = survey.macros.filter((macro) => macro.language === language);
  if (macros.length === 0) return null;
  const { autoStarts } = survey;
  const text = language === 'vba' ? joinLines(sourceOf(macros)) : sourceOf(macros);
  const started = {
    vba: () => reachableVba(macros, autoStarts),
    // A macro sheet jumps from cell to cell, so all of it may follow from the start.
    xlm: () => (autoStarts.size > 0 ? text : ''),
    js: () => sourceOf(macros.filter(({ name }) => autoStarts.has(name))),
  }[language]();
  const { code, deeds } = read(text, language);
  for (const gap of code.gaps) survey.addGap(gap);
  return {
    all: deeds,
    automatic: started === text ? deeds : read(started, language).deeds,
    isOpaque:
      language === 'xlm' ||
      (language === 'vba' &&
        VBA_REACHES_OUT.test(new Syntax(text.replace(HARMLESS_OBJECT, ''), 'vbs').code)),
    startsBlindly: language === 'vba' && COMPUTED_OBJECT.test(started),
    indicators: code.indicators,
  };
}
