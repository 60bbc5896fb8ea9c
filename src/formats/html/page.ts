// Web pages and SVG pictures sent as files: smuggled downloads, false sign-in forms, hidden redirects.
import { decodeText } from '../../bytes/text.ts';
import { indicatorsIn } from '../../common/indicators/indicators.ts';
import type { Finding, Gap } from '../../verdict/finding.ts';
import type { Format } from '../format.ts';
import { extensionOf } from '../names.ts';
import { isText } from '../other/other.ts';
import { isObfuscated } from '../script/judge.ts';
import { hostsOf, readCode, type Code } from '../script/read-code.ts';
import { readText } from '../script/script.ts';
import { unscramble } from '../script/unscramble.ts';
import { outlinePage, type PageOutline } from './outline.ts';

const PAGE_EXTENSIONS = /^(?:[sx]?html?|xht|svg)$/;
const PAGE_START =
  /^\s{0,999}(?:<\?xml[^>]{0,200}>\s{0,99})?<(?:!doctype (?:html|svg)|html|svg)\b/i;
const SAVES_A_FILE =
  /createObjectURL|msSave(?:OrOpen)?Blob|\.download\s?=|["']download["']|data:application\//;
const WITHOUT_A_CLICK = /\.click\(\)|\[["']click["']\]|msSave(?:OrOpen)?Blob|dispatchEvent/;
const SENDS = /\bfetch\(|XMLHttpRequest|\.(?:ajax|post)\(|sendBeacon|\.action\s?=/;
const REDIRECTS =
  /\blocation(?:\.href|\[["']href["']\])?\s?=[^=]|\blocation\.(?:replace|assign)\(|\bwindow\.open\(/;
const RUNS_DECODED =
  /(?:document\.write(?:ln)?|eval|Function)\s?\(\s?(?:window\.)?(?:atob|unescape|decodeURIComponent|escape)\b/;
/** With less text than this, a page exists only for what its script does. */
const MIN_READABLE_LENGTH = 200;

const hostsIn = (text: string): string[] => hostsOf(indicatorsIn(text));

function judge(outline: PageOutline, code: Code, isSvg: boolean): Finding {
  const { asksForPassword, offersDownload, forms, redirects, scripts, links, textLength } = outline;
  const own = unscramble(outline.code);
  const hiddenHosts = hostsOf(code.hiddenIndicators);
  const isBare = textLength < MIN_READABLE_LENGTH;

  const savesUnasked = SAVES_A_FILE.test(own) && WITHOUT_A_CLICK.test(own);
  const hasFile = code.hiding.includes('encoded-file');
  if (hasFile && (SAVES_A_FILE.test(own) || offersDownload)) {
    return {
      code: 'page-smuggles',
      severity: savesUnasked || isSvg || isBare ? 'suspicious' : 'undecided',
      isDecoded: true,
    };
  }
  if (savesUnasked && code.opaqueBytes > 0 && (isBare || own.length < 2 * code.opaqueBytes)) {
    return { code: 'page-smuggles', severity: 'suspicious', isDecoded: false };
  }
  const receivers = [
    ...hostsIn(forms.join('\n')),
    ...(SENDS.test(own) ? [...hiddenHosts, ...hostsIn(own)] : []),
  ];
  if (asksForPassword && receivers.length > 0) {
    return { code: 'page-takes-password', severity: 'suspicious', host: receivers[0] };
  }
  const goesOn = REDIRECTS.test(own);
  if (goesOn && (isSvg || (isBare && hiddenHosts.length > 0))) {
    const [host] = [...hiddenHosts, ...hostsIn(own)];
    if (host) return { code: 'page-redirects', severity: 'suspicious', host };
  }
  if (RUNS_DECODED.test(own) || isObfuscated(outline.code)) {
    return {
      code: 'script-scrambled',
      severity: isBare || isSvg || asksForPassword ? 'suspicious' : 'undecided',
    };
  }
  const [host] = hostsIn([...redirects, ...scripts, goesOn ? own : ''].join('\n'));
  if (isBare && host) return { code: 'page-redirects', severity: 'undecided', host };
  const sites = new Set(links.map((link) => link.split('/', 3)[2])).size;
  return {
    code: 'page-plain',
    severity: 'clear',
    sites,
    hasScripts: outline.code.trim() !== '' || scripts.length > 0,
  };
}

export const page: Format = {
  recognise({ name, head }) {
    const [extension, start] = [extensionOf(name), decodeText(head.subarray(0, 2048))];
    const isNamed = PAGE_EXTENSIONS.test(extension) && head.length > 0 && isText(head);
    // An error page that was saved under a program's name is better told as just that.
    if (!isNamed && (extension === 'exe' || !PAGE_START.test(start))) return null;
    return extension === 'svg' || (/^[^]{0,400}?<svg\b/i.test(start) && !/<html\b/i.test(start))
      ? { format: 'svg', type: 'SVG picture', role: 'document' }
      : { format: 'html', type: 'Web page', role: 'document' };
  },
  async read(file) {
    const { text, gaps } = await readText(file);
    const outline = outlinePage(text);
    // A file may be kept in any element or attribute, for the script to pick up.
    const isActive =
      outline.code.trim() !== '' ||
      outline.offersDownload ||
      /data:(?:text\/html|application\/)/i.test(text);
    const code = readCode(isActive ? text : '', 'html');
    const { format } = (await page.recognise(file))!;
    const cut: Gap[] = outline.isCut ? [{ code: 'limit', limit: '200,000 tags' }] : [];
    const addresses = [outline.forms, outline.redirects, outline.scripts, outline.links].flat();
    return {
      findings: [judge(outline, code, format === 'svg')],
      gaps: [...gaps, ...code.gaps, ...cut],
      indicators: [...code.hiddenIndicators, ...indicatorsIn(addresses.join('\n'))],
      parts: code.layers,
    };
  },
};
