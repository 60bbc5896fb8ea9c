// All that a program is linked to call, whatever built it.
import type { Import } from '../imports.ts';

const TEXT_FORM = /[AW]$/;
/** Go wraps each Windows function in one of the same name, which may start with a small letter. */
const GO_WRAPPER = /^(?:syscall|\S{0,80}\/(?:windows|win|w32)(?:\/registry)?)\.(\w+)$/;
/** Each form of a function may come from a few libraries; more is a hostile file's padding. */
const MAX_CALLS_PER_NAME = 4;

/** A report lists only part of this. */
export interface Calls {
  /** Delayed imports and P/Invokes too. */
  imports: Import[];
  /** .NET members, Go functions, Go packages and Rust crates. */
  linked: string[];
}

/** Looks calls up by name. A Windows function's name has no A or W at its end. */
export class CallIndex {
  private readonly byName = new Map<string, Set<string>>();

  constructor(
    { imports, linked }: Calls,
    private readonly wanted: Set<string>,
  ) {
    for (const { dll, functions } of imports) {
      const library = dll.toLowerCase();
      for (const name of functions) this.add(name.replace(TEXT_FORM, ''), `${library}!${name}`);
    }
    for (const name of linked) {
      this.add(name, name);
      const wrapped = GO_WRAPPER.exec(name)?.[1].replace(TEXT_FORM, '');
      if (wrapped) this.add(wrapped[0].toUpperCase() + wrapped.slice(1), name);
    }
  }

  /** As the file has them, such as `kernel32.dll!CreateProcessW`. */
  find(names: string[]): string[] {
    return names.flatMap((name) => [...(this.byName.get(name) ?? [])]);
  }

  private add(name: string, call: string): void {
    if (!this.wanted.has(name)) return;
    const found = this.byName.get(name) ?? new Set();
    if (found.size < MAX_CALLS_PER_NAME) this.byName.set(name, found.add(call));
  }
}
