// Reads the rights that a manifest asks for.
import type { Manifest } from './evidence.ts';

/** Visual Studio's template lists every level in a comment. */
const COMMENT = /<!--[^]*?(-->|$)/g;
const REQUEST = /<(?:[\w.-]{1,32}:)?requestedExecutionLevel\s[^<>]*/;
const LEVEL = /\slevel\s*=\s*["'](\w+)["']/;
const UTF16_MARK = 0xff;

const SUMMARIES = new Map([
  ['asinvoker', 'It runs with the rights of whoever starts it.'],
  ['highestavailable', 'It asks for administrator rights if the user has them.'],
  ['requireadministrator', 'It asks for administrator rights, as installers do.'],
]);

export function parseManifest(bytes: Uint8Array): Manifest {
  const decoded = new TextDecoder(bytes[0] === UTF16_MARK ? 'utf-16le' : 'utf-8').decode(bytes);
  const text = decoded.split('\0', 1)[0].trim();
  const request = REQUEST.exec(text.replace(COMMENT, ''))?.[0] ?? '';
  const privilege = LEVEL.exec(request)?.[1] ?? null;
  const summary = SUMMARIES.get(privilege?.toLowerCase() ?? '');
  return { privilege, summary: summary ?? 'It asks for no particular rights.', text };
}
