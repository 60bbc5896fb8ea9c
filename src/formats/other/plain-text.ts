// Plain text, and the links in it where someone is meant to follow them.
import { decodeText } from '../../bytes/text.ts';
import { refang } from '../../common/defang.ts';
import type { Context, InputFile, Reading } from '../format.ts';
import type { Link } from '../links/codes.ts';
import { countPlainWords, FEW_WORDS, linksInText, SHORT_NOTE_WORDS } from '../links/find.ts';
import { hostNamedBy } from '../links/shown.ts';
import { unwrapped, webAddress } from '../links/unwrap.ts';
import { HANDLER } from '../lnk/remote.ts';
import { extensionOf, isPasted } from '../names.ts';
import { MAX_PREVIEW_CHARACTERS } from '../preview.ts';
import { MAX_TEXT_BYTES } from '../script/limits.ts';

const LINK = { format: 'link', type: 'Link', role: 'data' } as const;
const RUNS_CODE = /^(?:javascript|vbscript|data(?=:(?:text\/html|image\/svg|application\/))):/i;

/** A text that is nothing but web addresses, such as a pasted one. */
function linksAlone(text: string): Link[] {
  const addresses = text.split(/\s+/).map((word) => word.replace(/^<(.*)>$/, '$1'));
  const isBare = (word: string): boolean => addresses.length === 1 && hostNamedBy(word) !== null;
  const links = addresses.map((word) => ({
    address: !webAddress(word) && isBare(word) ? `https://${word}` : word,
  }));
  return links.every(({ address }) => webAddress(address)) ? links : [];
}

function asLinks(links: Link[]): Reading {
  const host = unwrapped(webAddress(links[0].address)!).at(-1)!.hostname;
  return { identity: LINK, findings: [{ code: 'link-plain', host }], links };
}

export async function readPlainText(
  { name, source, head }: InputFile,
  reading: Reading,
  { isBody, mail, isInPackage, wantsPreview }: Context,
): Promise<Reading> {
  if (wantsPreview) reading.preview = decodeText(await source.read(0, 4 * MAX_PREVIEW_CHARACTERS));
  if (isBody)
    return { ...reading, links: linksInText(decodeText(await source.read(0, source.size))) };
  if (reading.findings![0].code !== 'inert') return reading;
  const isNote = /^(?:txt|text|)$/.test(extensionOf(name));
  const isSent = isPasted(name) || (isNote && mail !== undefined);
  if (source.size > head.length && !isSent) return reading;

  const text = refang(decodeText(await source.read(0, MAX_TEXT_BYTES))).trim();
  if (isNote && (RUNS_CODE.test(text) || (HANDLER.test(text) && !/^\S+: /.test(text))))
    return { identity: LINK, findings: [{ code: 'link-runs', scheme: text.split(':', 1)[0] }] };
  const alone = linksAlone(text);
  if (alone.length > 0) return asLinks(alone);
  if (!isNote || isInPackage) return reading;
  const words = countPlainWords(text);
  if (!isSent && words > SHORT_NOTE_WORDS) return reading;
  const links = linksInText(text).filter(({ address }) => webAddress(address));
  if (isPasted(name) && words <= FEW_WORDS && links.length > 0) return asLinks(links);
  return { ...reading, links: links.map((link) => ({ ...link, isQuoted: true })) };
}
