// Leaves out the lines of a script that do nothing. A mark of one language is code in another.

/** By the extension that a layer in it is given. */
export type Language = 'ps1' | 'cmd' | 'js' | 'vbs' | 'html';

const lineAfter = (marks: string): RegExp =>
  new RegExp(String.raw`^[ \t]{0,99}(?:${marks}).{0,400}$`, 'gim');
const SLASHES = String.raw`//|/?\*`;
const COMMENT_LINE: Record<Language, RegExp> = {
  ps1: lineAfter('#'),
  cmd: lineAfter(String.raw`@?rem\s|::`),
  js: lineAfter(SLASHES),
  html: lineAfter(SLASHES),
  // HTA and WSF files, which may hold JScript, are read as this too.
  vbs: lineAfter(String.raw`${SLASHES}|rem\s|'(?!.{0,400}')`),
};
/** Such a line may be the end of a comment or a text of several lines, with code behind it. */
const HOLDS_CODE = /(?:#>|\*\/|["'`][);])[ \t]{0,99}[^\s*#/]|\$\(/;
const BLOCK_COMMENT = /<#(?:[^#<]|#(?!>)|<(?!#)){0,8192}#>|\/\*[^*]{0,999}\*\//g;
const MESSAGE =
  /^[ \t@]{0,99}(?:echo|Write-(?:Host|Warning|Error|Verbose)|throw|WScript\.Echo|MsgBox)\b[^\r\n>|&;]{0,400}$/gim;

/** Lines keep their places, so that their numbers hold. */
export function withoutComments(text: string, language: Language): string {
  return text.replace(COMMENT_LINE[language], (line) => (HOLDS_CODE.test(line) ? line : ''));
}

/** Without block comments and printed messages too. These can be faked, so no deed is sought here. */
export function withoutProse(text: string, language: Language): string {
  return withoutComments(text.replace(BLOCK_COMMENT, ''), language).replace(MESSAGE, '');
}
