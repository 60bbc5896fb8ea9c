// Which functions use each string and each outside function.
import { MAX_LISTED_PLACES, MAX_SEARCH_RESULTS } from './limits.ts';
import type { Use } from './result.ts';

type Found = Omit<Use, 'functions'> & { functions: number[] };

export class CrossReferences {
  private readonly users = {
    call: new Map<string, number[]>(),
    string: new Map<string, number[]>(),
  };

  /** Functions come one after another. */
  add(kind: Use['kind'], text: string, user: number): void {
    const known = this.users[kind].get(text);
    if (!known) this.users[kind].set(text, [user]);
    else if (known.at(-1) !== user && known.length < MAX_LISTED_PLACES) known.push(user);
  }

  /** The shortest first, since those are nearest to what was typed. */
  search(query: string): Found[] {
    const wanted = query.toLowerCase();
    const { call } = this.users;
    // CreateFile only stands for CreateFileA or CreateFileW.
    const isStem = (name: string): boolean => call.has(`${name}A`) || call.has(`${name}W`);
    return (['call', 'string'] as const)
      .flatMap((kind) =>
        [...this.users[kind]]
          .filter(
            ([text]) => text.toLowerCase().includes(wanted) && !(kind === 'call' && isStem(text)),
          )
          .map(([text, functions]): Found => ({ kind, text, functions })),
      )
      .sort((a, b) => a.text.length - b.text.length)
      .slice(0, MAX_SEARCH_RESULTS);
  }
}
