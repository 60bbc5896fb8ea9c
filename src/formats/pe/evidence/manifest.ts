// Reads the rights that a manifest asks for.
import type { Manifest } from './evidence.ts';

/** Visual Studio's template lists every level in a comment. */
const COMMENT = /<!--[^]*?(-->|$)/g;
const REQUEST = /<(?:[\w.-]{1,32}:)?requestedExecutionLevel\s[^<>]*/;
const LEVEL = /\slevel\s*=\s*["'](\w+)["']/;
const UTF16_MARK = 0xff;

export function parseManifest(bytes: Uint8Array): Manifest {
  const decoded = new TextDecoder(bytes[0] === UTF16_MARK ? 'utf-16le' : 'utf-8').decode(bytes);
  const text = decoded.split('\0', 1)[0].trim();
  const request = REQUEST.exec(text.replace(COMMENT, ''))?.[0] ?? '';
  const privilege = LEVEL.exec(request)?.[1] ?? null;
  return { privilege, text };
}
