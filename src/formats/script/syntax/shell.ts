// The comments, strings and messages of a Unix shell script. What a string substitutes stays code.
import type { Span } from './spans.ts';

const MAX_NESTING = 32;
const PRINTS =
  /[ \t]{0,99}(?:(?:then|else|do|\{)\s{1,9})?(?:echo|printf|cat(?= {1,9}(?:>&2 )?<<))\b/y;
const HERE_DOCUMENT = /<<-?[ \t]{0,9}(\\|["']?)([\w-]{1,99})["']?/y;
const TO_THE_SCREEN = />(?:&[12]| ?\/dev\/(?:null|stderr|tty))/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

interface Command {
  /** Where the arguments of `echo` start, while nothing takes its output. */
  printsFrom: number | null;
}

class ShellLexer {
  readonly spans: Span[] = [];
  private at = 0;
  private readonly hereDocuments: { end: string; isLiteral: boolean; command: Command }[] = [];

  constructor(private readonly text: string) {}

  private find(mark: string): number {
    const found = this.text.indexOf(mark, this.at);
    return found < 0 ? this.text.length : found;
  }

  private add(kind: Span['kind'], start: number, end: number): void {
    if (end > start) this.spans.push({ kind, start, end });
  }

  /** Reads quoted text up to `limit`, or to its closing quote. */
  private quoted(kind: Span['kind'], depth: number, limit: number, closer?: string): void {
    const { text } = this;
    let start = this.at - Number(closer !== undefined);
    while (this.at < limit) {
      const mark = text[this.at++];
      if (mark === closer) break;
      if (mark === '\\') this.at++;
      else if (mark === '`' || (mark === '$' && text[this.at] === '(')) {
        this.add(kind, start, this.at - 1);
        this.at += Number(mark === '$');
        this.commands(depth + 1, mark === '`' ? mark : ')');
        start = this.at;
      }
    }
    this.add(kind, start, Math.min(this.at, text.length));
  }

  private readHereDocuments(depth: number): void {
    for (const { end, isLiteral, command } of this.hereDocuments.splice(0)) {
      const closing = matchAt(new RegExp(`^\\t*${end}\\r?$`, 'gm'), this.text, this.at);
      if (!closing) return void (this.at = this.text.length);
      const kind = command.printsFrom === null ? 'string' : 'message';
      if (isLiteral) this.add(kind, this.at, closing.index);
      else this.quoted(kind, depth, closing.index);
      this.at = Math.max(this.at, closing.index + closing[0].length);
    }
  }

  /** Reads commands up to `closer`. Inside a substitution, nothing is only printed. */
  commands(depth: number, closer?: string): void {
    const { text, spans } = this;
    // All the rest then counts as code.
    if (depth > MAX_NESTING) return void (this.at = text.length);
    let [command, firstSpan]: [Command, number] = [{ printsFrom: null }, 0];
    const startCommand = (end: number): void => {
      if (command.printsFrom !== null) {
        const own = spans.splice(firstSpan).filter(({ kind }) => kind === 'comment');
        this.add('message', command.printsFrom, own[0]?.start ?? end);
        spans.push(...own);
      }
      const printer = depth === 0 && matchAt(PRINTS, text, this.at);
      command = { printsFrom: printer ? this.at + printer[0].length : null };
      firstSpan = spans.length;
    };
    startCommand(0);
    while (this.at < text.length) {
      const [start, mark, next] = [this.at, text[this.at++], text[this.at]];
      if (mark === closer) return;
      if (mark === '\\') this.at++;
      else if (mark === '#' && /^[\s;]?$/.test(text[start - 1] ?? '')) {
        this.add('comment', start, (this.at = this.find('\n')));
      } else if (mark === "'") {
        const isEscaped = text[start - 1] === '$';
        while (this.at < text.length && text[this.at] !== mark)
          this.at += 1 + Number(isEscaped && text[this.at] === '\\');
        if (this.at < text.length) this.add('string', start, ++this.at);
      } else if (mark === '"') {
        this.quoted('string', depth, text.length, mark);
        if (/`|\$\(/.test(text.slice(start, this.at))) command.printsFrom = null;
      } else if (mark === '`' || mark === '(') {
        command.printsFrom = null;
        this.commands(depth + 1, mark === '`' ? mark : ')');
      } else if (mark === '<' && text[start - 1] !== '<' && matchAt(HERE_DOCUMENT, text, start)) {
        const [whole, quote, end] = matchAt(HERE_DOCUMENT, text, start)!;
        this.hereDocuments.push({ end, isLiteral: quote !== '', command });
        this.at = start + whole.length;
      } else if (mark === '>') {
        const harmless = matchAt(TO_THE_SCREEN, text, start);
        if (harmless) this.at = start + harmless[0].length;
        else command.printsFrom = null;
      } else if ('\n;&|'.includes(mark)) {
        if (mark === '|' && next !== '|') command.printsFrom = null;
        else if (next === mark && mark !== '\n') this.at++;
        startCommand(start);
        if (mark === '\n' && this.hereDocuments.length > 0) {
          command.printsFrom = null;
          this.readHereDocuments(depth);
        }
      }
    }
    startCommand(text.length);
  }
}

export function shellSpans(text: string): Span[] {
  const lexer = new ShellLexer(text);
  lexer.commands(0);
  return lexer.spans;
}
