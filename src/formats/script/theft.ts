// Whether a script takes secrets and sends them away, asks for a password, or opens a way in.
import { KIB } from '../../common/sizes.ts';
import { does, type Code } from './read-code.ts';
import { wordsOf } from './vocabulary.ts';
import type { ActionKind } from './word.ts';

/** A long program may read a key in one place, and upload something else in another. */
const NEAR_CHARACTERS = 1.5 * KIB;
const MAX_PLACES = 200;

export type Theft = 'secrets' | 'password' | 'remote-shell';

function placesOf({ plain, dialect }: Code, wanted: ActionKind): number[] {
  const text = plain.statements.replace(/\s+/g, ' ');
  return wordsOf(dialect)
    .filter(({ kind }) => kind === wanted)
    .flatMap(({ pattern }) =>
      Array.from(text.matchAll(pattern), ({ index }) => index).slice(0, MAX_PLACES),
    );
}

function areNear(code: Code, first: ActionKind, second: ActionKind): boolean {
  if (!does(code, first) || !does(code, second)) return false;
  const others = placesOf(code, second);
  return (
    placesOf(code, first).some((at) =>
      others.some((other) => Math.abs(other - at) < NEAR_CHARACTERS),
    ) || code.codeLayers.some((layer) => does(layer.code, first, second))
  );
}

export function theftIn(code: Code): Theft | undefined {
  if (does(code, 'remote-shell')) return 'remote-shell';
  if (does(code, 'prompt') && does(code, 'send', 'steal', 'download')) return 'password';
  return areNear(code, 'steal', 'send') ? 'secrets' : undefined;
}
