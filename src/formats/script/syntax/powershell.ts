// The comments and strings of PowerShell.
import { spansOf, type Printing } from './messages.ts';
import type { Span, Token } from './spans.ts';

const [SINGLE, DOUBLE] = ["'\u2018-\u201b", '"\u201c-\u201e'];
const SPECIAL = `\\s;,|&(){}<>=+\`${SINGLE}${DOUBLE}`;
const NAMED_IN_BRACES = String.raw`\$\{[^}]*\}?`;

/** In the order of `KINDS`. A `#` starts a comment only where a word could start. */
const CODE = new RegExp(
  [
    String.raw`(<#[^]*?(?:#>|$)|#[^\r\n]*)`,
    String.raw`(@[${SINGLE}][ \t]*[\r\n][^]*?(?:(?<=[\r\n])[${SINGLE}]@|$)|[${SINGLE}][^${SINGLE}]*[${SINGLE}]?)`,
    String.raw`(@[${DOUBLE}](?=[ \t]*[\r\n])|[${DOUBLE}])`,
    // A line that starts with a pipe continues the one before it.
    String.raw`([\r\n](?!\s{0,99}\|)|[;{}])`,
    // What follows `--%` on its line is handed to a program as it stands.
    String.raw`(--%[^\r\n]*|${NAMED_IN_BRACES}|[^${SPECIAL}](?:(?!\$\{)[^${SPECIAL}]){0,9999})`,
    '`\\r?\\n|(`[^]#?|[=+<>]#|\\S)',
  ].join('|'),
  'g',
);
const KINDS = ['comment', 'string', 'opens', 'end', 'word', 'mark'] as const;
/** Inside a string that expands: an escaped character, the start of code, and the string's end. */
const IN_STRING = new RegExp(`\`[^]|\\$\\(|[${DOUBLE}]|$`, 'g');
const IN_HERE_STRING = new RegExp(`\`[^\\r\\n]|\\$\\(|(?<=[\\r\\n])[${DOUBLE}]@|$`, 'g');

const PRINTING: Printing = {
  command:
    /^(?:(?:Write-(?:Host|Warning|Error|Verbose|Debug|Information|Progress)|(?:\$\w+ *= *)?Read-Host|throw)(?![\w.-])|\[(?:System\.)?Console\]::Write(?:Line)?\b)/i,
  // A string that stands alone is returned too.
  returns: /^(?:(?:Write-Output|echo)(?![\w.-])|(?=@?["']))/i,
  captures:
    /[^\d*]>(?! ?\$null)|\b(?:Out-File|(?:Set|Add)-Content|Tee|iex|Invoke-Expression|WriteAll|AppendAll|ScriptBlock\]|powershell|pwsh|cmd\b)/i,
  redefines:
    /\b(?:function|filter|(?:Set|New)-Alias|[sn]al)[ :]{1,9}(?:-Name )?(?:\w+:)?["']?(?:Write-(?:Host|Output|Warning|Error|Verbose|Debug|Information|Progress)|Read-Host|echo)(?![\w-])/i,
  joins: /^(?:[+,()]|\$\()$/,
  // In an expression, a bare word is a command.
  isValue: (word, next, inExpression) =>
    word.startsWith('$')
      ? !next.startsWith('(')
      : /^(?:-f|-join|\d+)$/.test(word) || (!inExpression && !next.startsWith('(')),
};

function* tokensOf(text: string): Generator<Token> {
  const code = new RegExp(CODE);
  /** For each open bracket, the pattern of the string that goes on once it closes. */
  const brackets: (RegExp | null)[] = [];

  function* stringFrom(start: number, inside: RegExp): Generator<Token> {
    inside.lastIndex = code.lastIndex;
    let stop = inside.exec(text)!;
    while (stop[0].startsWith('`')) stop = inside.exec(text)!;
    code.lastIndex = stop.index + stop[0].length;
    const holdsCode = stop[0] === '$(';
    yield { kind: 'string', start, end: holdsCode ? stop.index : code.lastIndex };
    if (!holdsCode) return;
    brackets.push(inside);
    yield { kind: 'mark', start: stop.index, end: code.lastIndex };
  }

  for (let found; (found = code.exec(text));) {
    const { 0: token, index: start } = found;
    const kind = KINDS[found.findIndex((group, i) => i > 0 && group !== undefined) - 1];
    if (kind === 'opens') {
      yield* stringFrom(start, token.startsWith('@') ? IN_HERE_STRING : IN_STRING);
    } else if (kind) {
      // A statement in brackets gives its output to what surrounds it, and so prints nothing.
      const isInner = kind === 'end' && brackets.length > 0;
      if (!isInner || !/\s/.test(token))
        yield { kind: isInner ? 'mark' : kind, start, end: code.lastIndex };
      if (token === '(') brackets.push(null);
      const inside = token === ')' && brackets.pop();
      if (inside) yield* stringFrom(code.lastIndex, inside);
    }
  }
}

export const powerShellSpans = (text: string): Span[] => spansOf(text, tokensOf(text), PRINTING);
