// Takes out the HTML that Outlook wraps in RTF, as [MS-OXRTFEX] describes.
import { asText, magic } from '../../bytes/bytes.ts';
import { decoderFor, WESTERN } from '../../bytes/code-page.ts';
import { DamageError } from '../../bytes/damage.ts';
import { KIB } from '../../common/sizes.ts';
import { MAX_GROUP_DEPTH } from './limits.ts';
import { rtfTokens } from './tokens.ts';

const NO_TEXT = new Set(['fonttbl', 'colortbl', 'stylesheet', 'info', 'pict']);
const CHARACTERS = new Map(Object.entries({ par: '\n', line: '\n', tab: '\t' }));

interface Group {
  /** It holds no text of the page. */
  isSkipped: boolean;
  /** Between `\htmlrtf` and `\htmlrtf0`, which is only for readers of RTF. */
  isRtfOnly: boolean;
  /** How many characters stand in for each `\u` for older readers. */
  fallbackLength: number;
}

export const wrapsHtml = (rtf: Uint8Array): boolean =>
  /\\fromhtml1\b/.test(asText(rtf.subarray(0, KIB)));

export function unwrapHtml(rtf: Uint8Array): string {
  const outer: Group[] = [];
  let group: Group = { isSkipped: false, isRtfOnly: false, fallbackLength: 1 };
  let decode = decoderFor(WESTERN);
  // The bytes of one character may be escaped one by one, so they wait to be decoded together.
  let [html, undecoded, fallbackLeft, isOptional] = ['', '', 0, false];
  const flush = (): void => {
    html += decode(magic(undecoded));
    undecoded = '';
  };
  for (const token of rtfTokens(rtf)) {
    const isShown = !group.isSkipped && !group.isRtfOnly;
    if (token.kind === 'open') {
      if (outer.push({ ...group }) > MAX_GROUP_DEPTH) throw new DamageError('too-deep');
    } else if (token.kind === 'close') group = outer.pop() ?? group;
    else if (token.kind === 'text' || token.kind === 'escaped') {
      const text = token.kind === 'text' ? token.text.replace(/[\r\n]/g, '') : token.text;
      if (isShown) undecoded += text.slice(fallbackLeft);
      fallbackLeft = Math.max(0, fallbackLeft - text.length);
    } else if (token.kind === 'word') {
      const { word, number } = token;
      if (word === 'htmltag') group.isRtfOnly = false;
      else if (isOptional || NO_TEXT.has(word)) group.isSkipped = true;
      else if (word === 'htmlrtf') group.isRtfOnly = number !== 0;
      else if (word === 'ansicpg') decode = decoderFor(number ?? WESTERN);
      else if (word === 'uc') group.fallbackLength = Math.max(0, number ?? 1);
      else if (isShown && word === 'u') {
        flush();
        html += String.fromCharCode(number ?? 0);
      } else if (isShown) undecoded += CHARACTERS.get(word) ?? '';
    }
    if (token.kind !== 'text' && token.kind !== 'escaped') {
      fallbackLeft = token.kind === 'word' && token.word === 'u' ? group.fallbackLength : 0;
    }
    isOptional = token.kind === 'optional';
  }
  flush();
  return html;
}
