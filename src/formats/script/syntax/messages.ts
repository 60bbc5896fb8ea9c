// Finds the strings that a script only prints: at once, or through a variable with no other use.
import type { Span, Token } from './spans.ts';

export interface Printing {
  /** Matches the start of a statement that prints its arguments. */
  command: RegExp;
  /** Matches the start of a statement that gives its arguments to whoever runs its block. */
  returns?: RegExp;
  /** Matches a script that could take what a block returns, and save or run it. */
  captures?: RegExp;
  /** Matches a script that gives one of the printing commands a meaning of its own. */
  redefines: RegExp;
  /** The marks that may stand among those arguments. Any other could pass the text on. */
  joins: RegExp;
  /** Whether a word among them is only a value, and calls nothing. `next` is the text after it. */
  isValue(word: string, next: string, inExpression: boolean): boolean;
}

const COMMAND_CHARACTERS = 40;
const ASSIGNMENT = /^(?:(?:var|let|const)\s+)?(\$?[a-z_]\w*)\s*\+?=(?!=)/i;
const NAME = /\$?\b[a-z_]\w*/gi;

interface Statement {
  tokens: Token[];
  isInBlock: boolean;
}

function* statementsOf(text: string, all: Iterable<Token>): Generator<Statement> {
  const tokens: Token[] = [];
  let depth = 0;
  for (const token of all) {
    if (token.kind !== 'end') {
      tokens.push(token);
      continue;
    }
    if (tokens.length > 0) yield { tokens: tokens.splice(0), isInBlock: depth > 0 };
    depth += Number(text[token.start] === '{') - Number(text[token.start] === '}');
  }
  yield { tokens, isInBlock: depth > 0 };
}

interface Assignment {
  /** Its variable, in lower case. */
  name: string;
  spans: Span[];
}

export function spansOf(text: string, tokens: Iterable<Token>, printing: Printing): Span[] {
  const spans: Span[] = [];
  const assignments: Assignment[] = [];
  /** How often each variable is named where it is only printed or set. */
  const harmlessUses = new Map<string, number>();
  const countUse = (name: string): unknown =>
    harmlessUses.set(name, (harmlessUses.get(name) ?? 0) + 1);
  const printed = new Set<string>();

  const onlyJoins = (code: Token[], from: number, isAssigned: boolean): boolean => {
    let depth = Number(isAssigned);
    return code.every(({ kind, start, end }) => {
      if (start < from || kind === 'string') return true;
      const token = text.slice(start, end);
      depth += Number(token.endsWith('(')) - Number(token === ')');
      return kind === 'mark'
        ? printing.joins.test(token)
        : printing.isValue(token, text.slice(end, end + 2), depth > 0);
    });
  };

  const prints = !printing.redefines.test(text);
  const capturesBlocks = printing.captures?.test(text);
  const printingCommand = (opening: string, isInBlock: boolean): string | undefined => {
    const mayReturn = !(isInBlock && capturesBlocks);
    const found = printing.command.exec(opening) ?? (mayReturn && printing.returns?.exec(opening));
    return prints && found ? found[0] : undefined;
  };

  for (const { tokens: statement, isInBlock } of statementsOf(text, tokens)) {
    const code = statement.filter(({ kind }) => kind !== 'comment');
    const first = code[0]?.start ?? 0;
    const opening = code.length > 0 ? text.slice(first, first + COMMAND_CHARACTERS) : '';
    const command = printingCommand(opening, isInBlock);
    const isPrinted = command !== undefined;
    const [assigns, name] = ASSIGNMENT.exec(opening) ?? [];
    const from = first + (command ?? assigns ?? '').length;
    const isPlain = (isPrinted || assigns !== undefined) && onlyJoins(code, from, !command);
    const own = statement.flatMap(({ kind, start, end }): Span[] => {
      if (kind === 'comment') return [{ kind, start, end }];
      if (isPlain && isPrinted && start >= from && kind !== 'mark')
        return [{ kind: 'message', start, end }];
      return kind === 'string' ? [{ kind, start, end }] : [];
    });
    for (const span of own) spans.push(span);
    if (isPlain && isPrinted) {
      for (const word of text.slice(from, code.at(-1)!.end).toLowerCase().match(NAME) ?? []) {
        countUse(word);
        printed.add(word);
      }
    } else if (isPlain) {
      countUse(name.toLowerCase());
      assignments.push({ name: name.toLowerCase(), spans: own });
    }
  }

  const candidates = assignments.filter(({ name }) => printed.has(name));
  if (candidates.length === 0) return spans;
  // A use anywhere else, even in a string or a comment, could run the variable.
  for (const [found] of text.matchAll(NAME)) {
    const word = found.toLowerCase();
    for (const name of [word, `$${word}`]) {
      const uses = harmlessUses.get(name);
      if (uses !== undefined) harmlessUses.set(name, uses - 1);
    }
  }
  for (const { name, spans: own } of candidates) {
    if (harmlessUses.get(name)! < 0) continue;
    for (const span of own) if (span.kind === 'string') span.kind = 'message';
  }
  return spans;
}
