// Reads a script, a macro or a command line: what it does, what it hides, and the layers inside it.
import type { Indicator } from '../../common/indicators/indicator.ts';
import { indicatorsIn } from '../../common/indicators/indicators.ts';
import { childOf } from '../child.ts';
import type { Gap } from '../finding.ts';
import type { Child } from '../format.ts';
import { actionsIn, type Action } from './actions.ts';
import { decodedIn, isArchive, type Decoded, type Room } from './encodings.ts';
import { MAX_DECODED_BYTES, MAX_HOSTS, MAX_LAYER_DEPTH, MAX_LAYERS } from './limits.ts';
import { isUnixLanguage, type Language } from './syntax/spans.ts';
import { Syntax } from './syntax/syntax.ts';
import { unscramble } from './unscramble.ts';
import { WINDOWS_SCRIPT_HOST } from './windows-words.ts';
import type { ActionKind, Dialect } from './word.ts';

/** How a script keeps a reader from seeing what it does. */
export type Hiding =
  'encoded-command' | 'encoded-code' | 'encoded-address' | 'broken-words' | 'encoded-file';

export interface Code {
  /** The text as it is written. */
  syntax: Syntax;
  /** Its statements once unscrambled, and the texts that were decoded from them. */
  plain: Syntax;
  decodedTexts: string[];
  dialect: Dialect;
  /** The first of each kind, in this text or in any layer of it. */
  actions: Action[];
  hiding: Hiding[];
  /** The hosts that it names, those that it hides first. */
  hosts: string[];
  /** All outside its comments, and those of them that a search of the raw text would miss. */
  indicators: Indicator[];
  hiddenIndicators: Indicator[];
  /** The size of its largest encoded run that decodes to nothing known. */
  opaqueBytes: number;
  /** Every file that it holds as text is an archive, whose contents tell more than that it is there. */
  holdsOnlyArchives: boolean;
  layers: Child[];
  /** The layers that are code, as they were read. */
  codeLayers: { name: string; language: Language; code: Code }[];
  gaps: Gap[];
}

/** Hiding these is what counts. Hidden settings, texts and pictures are everyday. */
// prettier-ignore
const RISKY: ActionKind[] = ['download', 'run', 'evaluate', 'persist', 'weaken', 'steal', 'prompt', 'remote-shell'];
const STILL_PICTURE = /^\s{0,9}<(?:\?xml|svg)\b(?![^]*(?:script|foreignObject|\son\w{1,20} ?=))/i;
/** Bash connects to a host through such a path. */
const SOCKET_PATH = /\/dev\/(?:tcp|udp)\/([\w.-]{1,253})/g;
const PAGE_MARKUP = /<(?:html|script|form|iframe|body)\b/i;

/** Only a script that reads its own file can run what its comments hold. */
const READS_ITSELF = /%(?:~[a-z]{0,9})?0|PSCommandPath|MyInvocation|ScriptFullName|\.CodeModule\b/i;
/** Such a script takes its own text as data, so nothing in it is only prose. */
const READS_OWN_TEXT =
  /\b(?:findstr|find|type|more|for \/f|Get-Content|gc|ReadAll\w{4,5}|Select-String|OpenTextFile)\b[^\r\n]{0,99}(?:%(?:~f|~dpnx|~)?0|PSCommandPath|MyCommand\.(?:Path|Definition)|ScriptFullName)|MyCommand\.Script(?:Block|Contents)/i;
/** Windows keeps a script's signature in comments at its end. */
const SIGNATURE = /SIG\W{1,4}Begin signature block[^]*$/;

/** PowerShell's `& (…)`, where the brackets do more than find a file. */
export const COMPUTED_COMMAND =
  /(?<![\w)\]"'&.])[&.] ?\((?! ?(?:Join-Path|Resolve-Path|Get-|"\$|\$\w{1,99}\)|\$PSScriptRoot|\[IO\.Path))/i;

export const does = ({ actions }: Pick<Code, 'actions'>, ...kinds: ActionKind[]): boolean =>
  actions.some(({ kind }) => kinds.includes(kind));

export function hostsOf(indicators: Indicator[]): string[] {
  const hosts = indicators.flatMap(({ kind, value }) =>
    kind === 'url' || kind === 'ip'
      ? value.replace(/^\w+:\/\/(?:[^/@]*@)?/, '').split(/[/?#:]/, 1)
      : [],
  );
  return [...new Set(hosts)].slice(0, MAX_HOSTS);
}

function languageOf({ kind, text }: Extract<Decoded, { text: string }>, outer: Language): Language {
  if (kind === 'command' || /\b(?:Invoke|New|Start|Write|Set|Add)-[A-Z]|\$env:|\biex\b/i.test(text))
    return 'ps1';
  if (isUnixLanguage(outer) && /(?:^|[\n;])(?:import \w|from [\w.]+ import )/.test(text))
    return 'py';
  if (outer !== 'cmd' && /\| ?(?:ba|z)?sh\b|^#!\/bin\/(?:ba|z)?sh|\bchmod \+x /.test(text))
    return 'sh';
  if (outer === 'html') return PAGE_MARKUP.test(text) ? 'html' : 'js';
  return outer;
}

function dialectOf({ statements }: Syntax, language: Language): Dialect {
  if (language !== 'js' && language !== 'html') return language;
  if (!WINDOWS_SCRIPT_HOST.test(statements)) return 'node';
  return language === 'js' ? 'js' : 'hta';
}

/** What the text does, counting as hidden what shows only once its words are put together. */
function readPlainly(
  written: Syntax,
  plain: Syntax,
  dialect: Dialect,
): { actions: Action[]; isBroken: boolean } {
  const open = actionsIn(written, dialect);
  if (plain === written) return { actions: open, isBroken: false };
  const [lowered, meant] = [written, plain].map(({ statements }) => statements.toLowerCase());
  const unscrambled = actionsIn(plain, dialect);
  const isSplit = ({ word }: Action): boolean => !lowered.includes(word);
  const more = unscrambled.filter(({ kind }) => !does({ actions: open }, kind));
  const hidesItsHost = ['powershell', 'wscript'].some(
    (word) => !lowered.includes(word) && meant.includes(word),
  );
  return {
    actions: [...open, ...more.map((action) => ({ ...action, line: null }))],
    isBroken:
      hidesItsHost || unscrambled.some((action) => RISKY.includes(action.kind) && isSplit(action)),
  };
}

/** What its statements hold in some encoding, and then what its comments and messages do. */
function* decodedParts(syntax: Syntax, plain: Syntax, room: Room): Generator<Decoded> {
  yield* decodedIn(plain.statements, room);
  const prose = `${syntax.all('message')}\n${syntax.all('comment').replace(SIGNATURE, '')}`;
  const mayRunProse = READS_ITSELF.test(plain.statements);
  for (const decoded of decodedIn(prose, room)) {
    if (decoded.kind === 'file' || mayRunProse) yield decoded;
  }
}

/** The language of a text that was decoded is only a guess, so all of it counts, in every language's words. */
function read(raw: string, language: Language, depth: number, room: Room, isGuess = false): Code {
  const lexed = new Syntax(raw, isGuess ? null : language);
  const syntax = READS_OWN_TEXT.test(lexed.statements)
    ? Syntax.ofStatements(raw.replace(SIGNATURE, ''), isGuess ? null : language)
    : lexed;
  const unscrambled = unscramble(syntax.statements, language);
  const plain =
    unscrambled === syntax.statements
      ? syntax
      : Syntax.ofStatements(unscrambled, isGuess ? null : language);
  const ownDialect = dialectOf(plain, language);
  const isForWindows = ownDialect !== 'node' && !isUnixLanguage(ownDialect);
  const dialect = isGuess && isForWindows ? 'hta' : ownDialect;
  const { actions, isBroken } = readPlainly(syntax, plain, dialect);
  const hiding = new Set<Hiding>(isBroken ? ['broken-words'] : []);
  const named = indicatorsIn(
    `${unscrambled.replace(SOCKET_PATH, ' "$1" ')}\n${syntax.all('message')}`,
  );
  const hidden = named.filter(({ value }) => !raw.includes(value));
  const [layers, decodedTexts]: [Child[], string[]] = [[], []];
  let [opaqueBytes, holdsOnlyArchives] = [0, true];
  const codeLayers: Code['codeLayers'] = [];
  let cut: Gap | undefined;
  const addLayer = (name: string, content: string | Uint8Array): void => {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    if (layers.length < MAX_LAYERS) layers.push(childOf(name, bytes));
    else cut = { code: 'limit', limit: 'layers', max: MAX_LAYERS };
  };
  if (isBroken) addLayer(`unscrambled.${language}`, unscramble(raw, language));
  // Decoded text is code only where the script has some way to run it.
  const canRunText =
    language === 'html' ||
    does({ actions }, 'evaluate', 'run', 'write') ||
    /powershell/i.test(unscrambled) ||
    (language === 'ps1' && COMPUTED_COMMAND.test(unscrambled));

  for (const decoded of decodedParts(syntax, plain, room)) {
    if (decoded.kind === 'opaque') opaqueBytes = Math.max(opaqueBytes, decoded.size);
    else if (decoded.kind === 'file') {
      hiding.add('encoded-file');
      holdsOnlyArchives &&= isArchive(decoded.bytes);
      // The unscrambled layer holds it too, and hands it on.
      if (!isBroken) addLayer(`decoded file ${layers.length + 1}`, decoded.bytes);
    } else if (depth === MAX_LAYER_DEPTH) cut = { code: 'limit', limit: 'depth', max: depth };
    else if (decoded.kind === 'command' || !STILL_PICTURE.test(decoded.text)) {
      const innerLanguage = languageOf(decoded, language);
      const inner = read(decoded.text, innerLanguage, depth + 1, room, decoded.kind === 'text');
      // A page may leave the scheme out of an address.
      const address = decoded.text.startsWith('//') ? `https:${decoded.text}` : '';
      // A layer can have more indicators than a call can take as arguments.
      for (const indicator of [...inner.indicators, ...indicatorsIn(address)])
        hidden.push(indicator);
      decodedTexts.push([inner.plain.statements, ...inner.decodedTexts].join('\n'));
      if (does({ actions }, 'download') && /^https?:\S+$/i.test(decoded.text))
        hiding.add('encoded-address');
      const isCode =
        decoded.isKeyed ||
        does(inner, ...RISKY) ||
        inner.hiding.length > 0 ||
        innerLanguage === 'html';
      if (decoded.kind !== 'command' && !(canRunText && isCode)) continue;
      hiding.add(decoded.kind === 'command' ? 'encoded-command' : 'encoded-code');
      for (const how of inner.hiding) hiding.add(how);
      const more = inner.actions.filter(({ kind }) => !does({ actions }, kind));
      actions.push(...more.map((action) => ({ ...action, line: null })));
      opaqueBytes = Math.max(opaqueBytes, inner.opaqueBytes);
      cut ??= inner.gaps[0];
      const name = `decoded layer ${layers.length + 1}.${innerLanguage}`;
      if (codeLayers.length < MAX_LAYERS)
        codeLayers.push({ name, language: innerLanguage, code: inner });
      if (!isBroken) addLayer(name, decoded.text);
    }
  }
  const indicators = [...new Map([...hidden, ...named].map((one) => [one.value, one])).values()];
  if (room.bytes < 0) cut = { code: 'limit', limit: 'decoded-bytes', max: MAX_DECODED_BYTES };
  return {
    syntax,
    plain,
    decodedTexts,
    dialect,
    actions,
    hiding: [...hiding],
    hosts: hostsOf(indicators),
    indicators,
    hiddenIndicators: hidden,
    opaqueBytes,
    holdsOnlyArchives,
    layers,
    codeLayers,
    gaps: cut ? [cut] : [],
  };
}

export function readCode(text: string, language: Language): Code {
  return read(text, language, 0, { bytes: MAX_DECODED_BYTES });
}

/** For a command whose language is not known. */
export function readCommand(text: string): Code {
  return read(text, 'ps1', 0, { bytes: MAX_DECODED_BYTES }, true);
}
