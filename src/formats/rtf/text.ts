// The text that an RTF file shows.
import type { Preview } from '../preview.ts';
import { rtfTokens } from './tokens.ts';

const UNSHOWN_GROUP = /^(?:fonttbl|colortbl|stylesheet|info|pict|objdata|fldinst|listtable)$/;

export function addRtfText(bytes: Uint8Array, preview: Preview): void {
  let [depth, unshownFrom, followsUnicode] = [0, Infinity, false];
  for (const token of rtfTokens(bytes)) {
    if (preview.isFull) return;
    const word = token.kind === 'word' ? token.word : '';
    if (token.kind === 'open') depth++;
    else if (token.kind === 'close' && --depth < unshownFrom) unshownFrom = Infinity;
    else if (token.kind === 'optional' || UNSHOWN_GROUP.test(word))
      unshownFrom = Math.min(unshownFrom, depth);
    if (depth >= unshownFrom) continue;
    if (/^(?:par|line|row)$/.test(word)) preview.endLine();
    else if (token.kind === 'word' && word === 'u')
      preview.add(String.fromCharCode(token.number ?? 32));
    // A Unicode character is followed by a stand-in for older readers.
    else if ('text' in token)
      preview.add(token.text.replace(/[\r\n]/g, '').slice(Number(followsUnicode)));
    followsUnicode = word === 'u';
  }
}
