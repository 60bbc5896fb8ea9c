// Splits a script into code, comments and strings, before any of its words count.
import { appleScriptSpans } from './applescript.ts';
import { basicSpans } from './basic.ts';
import { batchSpans } from './batch.ts';
import { javaScriptSpans } from './javascript.ts';
import { perlSpans } from './perl.ts';
import { powerShellSpans } from './powershell.ts';
import { pythonSpans } from './python.ts';
import { shellSpans } from './shell.ts';
import type { Language, Span } from './spans.ts';

const SCRIPT_TAG = /<script\b[^<>]{0,999}>|<\/script\b/gi;

/** A script that names no language has that of the page's first, and entities change what it says. */
function lexerFor(tag: string, script: string, usesBasic: boolean): (text: string) => Span[] {
  if (/&#?\w{1,9};/.test(script)) return () => [];
  if (/vbs/i.test(tag)) return basicSpans;
  return /j(?:ava)?script/i.test(tag) || !usesBasic ? javaScriptSpans : () => [];
}

/** What lies between the scripts of a page counts as code, since its attributes can hold some. */
function markupSpans(text: string): Span[] {
  const spans: Span[] = [];
  const usesBasic = /vbs/i.test(text);
  let open: { tag: string; offset: number } | undefined;
  for (const { 0: tag, index } of text.matchAll(SCRIPT_TAG)) {
    if (tag[1] !== '/') open ??= { tag, offset: index + tag.length };
    else if (open) {
      const [script, { offset }] = [text.slice(open.offset, index), open];
      for (const { kind, start, end } of lexerFor(open.tag, script, usesBasic)(script)) {
        spans.push({ kind, start: offset + start, end: offset + end });
      }
      open = undefined;
    }
  }
  return spans;
}

const LEXERS: Record<Language, (text: string) => Span[]> = {
  ps1: powerShellSpans,
  cmd: batchSpans,
  js: javaScriptSpans,
  vbs: basicSpans,
  hta: markupSpans,
  html: markupSpans,
  sh: shellSpans,
  py: pythonSpans,
  applescript: appleScriptSpans,
  pl: perlSpans,
  rb: perlSpans,
};

/** Its texts are as long as the script, with blanks in place of what they leave out. */
export class Syntax {
  /** Without comments and printed messages. */
  readonly statements: string;
  readonly spans: Span[];
  private bareCode?: string;

  /** With no language, all of the text is code. */
  constructor(
    readonly text: string,
    readonly language: Language | null,
    hasProse = true,
  ) {
    const spans = language ? LEXERS[language](text) : [];
    this.spans = hasProse ? spans : spans.filter(({ kind }) => kind === 'string');
    this.statements = this.without(({ kind }) => kind !== 'string');
  }

  /** For statements that were rewritten, in which what looks like a comment is none. */
  static ofStatements(text: string, language: Language | null): Syntax {
    return new Syntax(text, language, false);
  }

  /** Without strings too. */
  get code(): string {
    return (this.bareCode ??= this.without(() => true));
  }

  /** Its comments or its messages, a line each. */
  all(wanted: Span['kind']): string {
    const spans = this.spans.filter(({ kind }) => kind === wanted);
    return spans.map(({ start, end }) => this.text.slice(start, end)).join('\n');
  }

  /** Lines keep their places, so that their numbers hold. */
  private without(isLeftOut: (span: Span) => boolean): string {
    let [kept, at] = ['', 0];
    for (const { start, end } of this.spans.filter(isLeftOut)) {
      const blanks = this.text
        .slice(start, end)
        .replace(/[^\r\n]+/g, ({ length }) => ' '.repeat(length));
      kept += this.text.slice(at, start) + blanks;
      at = end;
    }
    return kept + this.text.slice(at);
  }
}
