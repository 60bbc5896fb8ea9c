// Compiled programs that only return, with capa's answers for them.
import { gunzipSync } from 'fflate';
import { fromBase64 } from '../bytes/bytes.ts';
import FIXTURES from './compiled-fixtures.json' with { type: 'json' };

export const COMPILED = ['x86.exe', 'x64.exe', 'managed.exe'] as const;

/** One that scripts/reference/code-fixtures.ts made. */
export const compiledFixture = (name: keyof typeof FIXTURES): Uint8Array =>
  gunzipSync(fromBase64(FIXTURES[name]));
