// Searches ASCII text for many regular expressions at one look-up a byte: a DFA, built as it is used.

export const ALPHABET_BITS = 7;
/** More than the features' patterns can ever reach, as a test shows. */
export const MAX_STATES = 2048;

/** A place in a pattern. One with a `test` takes a character; the others only lead on. */
interface Position {
  id: number;
  test?: RegExp;
  next: Position[];
  /** The index of the pattern that ends here. */
  ends?: number;
}

/** Escapes, classes, groups, `|`, `?`, `+` and counts are all the syntax that is needed. */
const TOKEN = /\\.|\[(?:\\.|[^\]])+\]|\{[\d,]+\}|./g;
const REPEATS: Partial<Record<string, string>> = { '?': '{0,1}', '+': '{1,}' };

/** Makes the positions of a part of a pattern, given what follows it. Returns the first. */
type Part = (next: Position) => Position;

class Compiler {
  private count = 0;
  private readonly tests = new Map<string, RegExp>();

  position(next: Position[], test?: RegExp, ends?: number): Position {
    return { id: this.count++, test, next, ends };
  }

  /** Takes tokens up to the end of the group. */
  alternatives(tokens: string[], flags: string): Part {
    const branches: Part[][] = [[]];
    for (let token = tokens.shift(); token && token !== ')'; token = tokens.shift()) {
      const parts = branches[branches.length - 1];
      const repeat = REPEATS[token] ?? token;
      if (token === '|') branches.push([]);
      else if (token === '(') parts.push(this.alternatives(tokens, flags));
      else if (repeat.startsWith('{')) parts.push(this.repeated(parts.pop()!, repeat));
      else parts.push(this.character(token, flags));
    }
    return (next) =>
      this.position(branches.map((parts) => parts.reduceRight((rest, part) => part(rest), next)));
  }

  private character(token: string, flags: string): Part {
    const test = this.tests.get(token + flags) ?? new RegExp(token, flags);
    this.tests.set(token + flags, test);
    return (next) => this.position([next], test);
  }

  private repeated(part: Part, counts: string): Part {
    const [least, most = least] = counts.slice(1, -1).split(',');
    return (next) => {
      let first = this.position([next]);
      if (most === '') first.next.push(part(first));
      for (let i = +least; i < +most; i++) first = this.position([part(first), next]);
      for (let i = 0; i < +least; i++) first = part(first);
      return first;
    };
  }
}

function reachable(position: Position): Position[] {
  return position.test || position.ends !== undefined
    ? [position]
    : position.next.flatMap(reachable);
}

function advance(positions: Position[], byte: number): Position[] {
  const character = String.fromCharCode(byte);
  const reached: Position[] = [];
  for (const { test, next } of positions) {
    if (test?.test(character)) reached.push(...reachable(next[0]));
  }
  return reached;
}

export class Automaton {
  /**
   * At `state << ALPHABET_BITS | byte`: the next state, negated if patterns end there, or 0 until
   * `learn` has worked it out.
   */
  readonly transitions = new Int16Array(MAX_STATES << ALPHABET_BITS);
  /** The patterns that end in each state. */
  readonly matches: number[][] = [[]];
  /** Before any text. */
  readonly start: number;
  private readonly states: Position[][] = [[]];
  private readonly stateByKey = new Map<string, number>();
  private readonly openings: Position[];
  /** The state that each byte leads to if it carries no pattern on. */
  private readonly opened: number[] = [];

  constructor(patterns: RegExp[]) {
    const compiler = new Compiler();
    this.openings = patterns.flatMap(({ source, flags }, index) => {
      const pattern = compiler.alternatives(source.match(TOKEN)!, flags);
      return reachable(pattern(compiler.position([], undefined, index)));
    });
    this.start = this.stateOf([]);
  }

  /** Fills in one of the `transitions`, and returns it. */
  learn(state: number, byte: number): number {
    const opened = (this.opened[byte] ??= this.stateOf(advance(this.openings, byte)));
    const carried = advance(this.states[state], byte);
    const next = carried.length > 0 ? this.stateOf(carried.concat(this.states[opened])) : opened;
    const entry = this.matches[next].length > 0 ? -next : next;
    return (this.transitions[(state << ALPHABET_BITS) | byte] = entry);
  }

  private stateOf(reached: Position[]): number {
    const positions = [...new Set(reached)].sort((a, b) => a.id - b.id);
    const key = String.fromCharCode(...positions.map(({ id }) => id));
    let state = this.stateByKey.get(key);
    if (state === undefined) {
      state = this.states.push(positions) - 1;
      this.matches.push(positions.flatMap(({ ends }) => ends ?? []));
      this.stateByKey.set(key, state);
    }
    return state;
  }
}
