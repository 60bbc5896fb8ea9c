// What the deeds of a shell script, Python or AppleScript amount to.
import type { Finding } from '../finding.ts';
import type { Context } from '../format.ts';
import { actionsIn } from './actions.ts';
import { deedsOf, fetchesCode, isShort, onlyFetches, riskOfSource } from './judge.ts';
import { does, type Code } from './read-code.ts';
import { Syntax } from './syntax/syntax.ts';
import { RUNS_DECODED } from './unix-words.ts';

/** Deleting the whole disk, or all of a user's files. */
const WIPES =
  /\brm -\w{1,4} (?:--[\w-]+ )?["']?(?:\/|~\/?|\$HOME["']?\/?)\*?["']?(?:[\s;]|$)|\bdd [^\n]{0,60}of=\/dev\/(?!null|std)|\bmkfs\b/;
/** Making a file runnable is not yet running it, and a build does more than run what it fetched. */
const [STARTS_A_FILE, BUILDS] = [
  /(?:^|[\n;&])[ \t]{0,20}(?:sudo |nohup )?(?:\.\/|\/tmp\/|open |["']?[$~])/,
  /^[ \t]{0,20}(?:sudo )?c?make\b/m,
];
/** A request outside any function is made as soon as the module is imported. */
const REQUESTS_ON_IMPORT =
  /^(?!def |class |import |from )\w.{0,200}\b(?:post|urlopen)\(|^(?:requests|httpx)\./m;
/** A command or a function whose name is worked out while the script runs. */
const CALLS_BLINDLY =
  /\beval ["']?(?:\$\{?\w{1,64}\}?){3}|\$\{[@*!#][^\w{}\s]{1,9}\}[^\n]{0,40}\$\{[@*!#]\W|\b__pyarmor__\(|\b__builtins__(?:\.__dict__)?\[|\bgetattr\((?:__builtins__|__import__)/;

function mayRunItsProse(code: Code): boolean {
  if (code.dialect !== 'sh' || !(does(code, 'evaluate') || /\beval\b/.test(code.syntax.code)))
    return false;
  const prose = new Syntax(code.syntax.all('message'), null);
  return fetchesCode({ actions: actionsIn(prose, 'sh') });
}

export function judgeUnixScript(
  code: Code,
  { mail, isInPackage }: Pick<Context, 'mail' | 'isInPackage'>,
): Finding {
  const [deeds, { statements }] = [deedsOf(code), code.plain];
  const hidesCode = code.hiding.some((how) => how !== 'encoded-file');
  const drops = code.hiding.includes('encoded-file') && !code.holdsOnlyArchives;
  if (hidesCode || (drops && does(code, 'run', 'evaluate', 'write'))) {
    const isGrave = hidesCode && (fetchesCode(code) || does(code, 'weaken', 'steal'));
    return { code: 'script-hides', isGrave, ...deeds };
  }
  if (RUNS_DECODED.test(statements)) return { code: 'script-scrambled', isAlarm: true };

  const risk = onlyFetches(code) && !BUILDS.test(statements) ? riskOfSource(code, mail) : undefined;
  const getsPastGatekeeper =
    isShort(code) &&
    fetchesCode(code) &&
    does(code, 'weaken') &&
    (does(code, 'evaluate') || STARTS_A_FILE.test(statements));
  if (risk || getsPastGatekeeper) return { code: 'script-downloader', ...deeds, risk };

  // A library's functions download and evaluate only when a program calls them.
  const isLibrary = isInPackage && code.dialect === 'py' && !REQUESTS_ON_IMPORT.test(statements);
  const isOpenEnded =
    fetchesCode(code) ||
    does(code, 'persist', 'weaken', 'prompt') ||
    (does(code, 'delete') && WIPES.test(statements)) ||
    (!isLibrary && does(code, 'download', 'evaluate', 'send', 'steal'));
  if (isOpenEnded) return { code: 'script-reaches-out', ...deeds };
  const runsACipher = code.opaqueBytes > 0 && does(code, 'evaluate');
  return runsACipher || CALLS_BLINDLY.test(code.syntax.statements) || mayRunItsProse(code)
    ? { code: 'script-indirect' }
    : { code: 'script-plain', ...deeds };
}
