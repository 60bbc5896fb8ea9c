// Web pages and SVG pictures sent as files: smuggled downloads, false sign-in forms, hidden redirects.
import { decodeText } from '../../bytes/text.ts';
import { indicatorsIn } from '../../common/indicators/indicators.ts';
import { childOf } from '../child.ts';
import type { Gap } from '../finding.ts';
import type { Format } from '../format.ts';
import { extensionOf } from '../names.ts';
import { isText } from '../other/kinds.ts';
import { decodeBase64 } from '../script/encodings.ts';
import { QrSearch } from '../pictures/qr-search.ts';
import { MAX_LAYERS } from '../script/limits.ts';
import { readCode } from '../script/read-code.ts';
import { readText } from '../text.ts';
import { unscramble } from '../script/unscramble.ts';
import { isStrongSign, judgePage } from './judge.ts';
import { outlinePage } from './outline.ts';

const PAGE_EXTENSIONS = /^(?:[sx]?html?|xht|svg)$/;
const PAGE_START =
  /^\s{0,999}(?:<\?xml[^>]{0,200}>\s{0,99})?<(?:!doctype (?:html|svg)|html|svg)\b/i;
const ACTIVE_TAG = /<(?:script|form|iframe|meta|svg)\b/i;

export const page: Format = {
  recognise({ name, head }) {
    const [extension, start] = [extensionOf(name), decodeText(head.subarray(0, 2048))];
    const isNamed =
      PAGE_EXTENSIONS.test(extension) &&
      head.length > 0 &&
      (isText(head) || ACTIVE_TAG.test(decodeText(head)));
    if (!isNamed && !PAGE_START.test(start)) return null;
    return extension === 'svg' || (/^[^]{0,400}?<svg\b/i.test(start) && !/<html\b/i.test(start))
      ? { format: 'svg', type: 'SVG picture', role: 'document' }
      : { format: 'html', type: 'Web page', role: 'document' };
  },
  async read(file, context) {
    const { text, gaps } = await readText(file);
    const outline = outlinePage(text);
    // A file may be kept in any element or attribute, for the script to pick up.
    const isActive =
      outline.code.trim() !== '' ||
      outline.offersDownload ||
      /data:(?:text\/html|application\/)/i.test(text);
    const code = readCode(isActive ? text : '', 'html');
    const { format } = (await page.recognise(file))!;
    const cut: Gap[] = outline.cut ? [outline.cut] : [];
    const { forms, redirects, frames, scripts, links, innerPages } = outline;
    if (innerPages.length > MAX_LAYERS)
      cut.push({ code: 'limit', limit: 'frames', max: MAX_LAYERS });
    const inner = innerPages
      .slice(0, MAX_LAYERS)
      .map((markup, i) => childOf(`frame ${i + 1}.html`, new TextEncoder().encode(markup)));
    const plainCode = [unscramble(outline.code), ...code.decodedTexts].join('\n');
    const finding = judgePage({ ...outline, text, plainCode, isSvg: format === 'svg' }, code);
    // The addresses in an ordinary page's scripts are mostly its libraries' own.
    const addresses = [
      forms,
      redirects,
      frames,
      outline.share ? `"${outline.share}"` : '',
      isStrongSign(finding) ? plainCode : '',
      scripts,
      links,
    ];
    const commands = outline.helpCommands.join('\r\n');
    if (commands)
      inner.push(childOf('commands that it runs.cmd', new TextEncoder().encode(commands)));
    const qrCodes = new QrSearch(context);
    for (const digits of new Set(outline.pictures))
      await qrCodes.inFile(decodeBase64(digits.replace(/[^A-Za-z\d+/]/g, '')));
    const targets = [...forms, ...redirects, ...frames].map((address) => ({ address }));
    return qrCodes.addTo({
      links: [...targets, ...outline.anchors],
      code: [{ text, language: 'html' }],
      preview: String(outline.preview),
      findings: [finding],
      gaps: [...gaps, ...code.gaps, ...cut],
      indicators: [...code.hiddenIndicators, ...indicatorsIn(addresses.flat().join('\n'))],
      parts: [...code.layers, ...inner],
    });
  },
};
