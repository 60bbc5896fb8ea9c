// Which functions use each string and each outside function.
import { MAX_LISTED_PLACES } from './limits.ts';
import type { Use } from './result.ts';

type Found = Omit<Use, 'functions'> & { functions: number[] };

export class CrossReferences {
  private readonly users = {
    call: new Map<string, number[]>(),
    string: new Map<string, number[]>(),
  };

  hasString(text: string): boolean {
    return this.users.string.has(text);
  }

  /** Functions come one after another. */
  add(kind: 'call' | 'string', text: string, user: number): void {
    const known = this.users[kind].get(text);
    if (!known) this.users[kind].set(text, [user]);
    else if (known.at(-1) !== user && known.length < MAX_LISTED_PLACES) known.push(user);
  }

  /** `wanted` is in lower case. */
  search(wanted: string): Found[] {
    const { call } = this.users;
    // CreateFile only stands for CreateFileA or CreateFileW.
    const isStem = (name: string): boolean => call.has(`${name}A`) || call.has(`${name}W`);
    // A listing writes an import behind its library's name.
    const bareName = /^[\w-]+\.(?:dll\.)?(\w+)$/.exec(wanted)?.[1];
    const isFound = (kind: Use['kind'], text: string): boolean => {
      const lowered = text.toLowerCase();
      if (kind === 'string') return lowered.includes(wanted);
      return !isStem(text) && (lowered.includes(wanted) || lowered === bareName);
    };
    return (['call', 'string'] as const).flatMap((kind) =>
      [...this.users[kind]]
        .filter(([text]) => isFound(kind, text))
        .map(([text, functions]): Found => ({ kind, text, functions })),
    );
  }
}
