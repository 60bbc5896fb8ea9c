// The parts of a web page or an SVG picture that can act: scripts, forms and redirects.
import { Parser } from 'htmlparser2';
import type { Gap } from '../finding.ts';
import { MAX_LINKS, MAX_SHOWN_CHARACTERS } from '../links/find.ts';
import { HANDLER, outsideHost } from '../lnk/remote.ts';
import type { Link } from '../links/codes.ts';
import { Preview } from '../preview.ts';
import { MAX_GROWTH_CHARACTERS } from '../script/limits.ts';

const MAX_ADDRESSES = 1000;
const MAX_TAGS = 200_000;
const MAX_TAG_DEPTH = 2048;
const MAX_FORMATTING_DEPTH = 256;
const FORMATTING = /^(?:font|span|b|i|u|s|em|strong|small|big|center|nobr)$/;

/**
 * Each tag costs the parser as much as it is deep, and old pages never close their formatting. So
 * past a certain depth, formatting tags are taken as empty and no longer nest.
 */
class ShallowParser extends Parser {
  get depth(): number {
    return (this as unknown as { stack: string[] }).stack.length;
  }

  protected override isVoidElement(name: string): boolean {
    return (
      super.isVoidElement(name) || (this.depth > MAX_FORMATTING_DEPTH && FORMATTING.test(name))
    );
  }
}

const NOT_CODE = /json|template|text\/(?:plain|html|css|x-(?!javascript|ecmascript))/i;
const OUTSIDE = /^\s*(?:https?:|[\\/]{2})/i;
/** A browser saves what it cannot show in a frame. */
const UNSHOWN_DATA = /^\s*data:application\/(?!pdf)/i;
const WRITTEN_PICTURE = /^\s*data:image\/(?!svg)[^,]{0,60}base64,/i;
const STARTS_LINE = /^(?:br|p|div|tr|li|h\d|title|table|blockquote)$/;
const SECRET = /passw|text-security/i;

export interface PageOutline {
  /** All of its own code, from script elements, event handlers and `javascript:` links. */
  code: string;
  /** Addresses outside the page, by what it does with them. */
  scripts: string[];
  forms: string[];
  redirects: string[];
  frames: string[];
  links: string[];
  /** Every link, with the text that stands for it. */
  anchors: Link[];
  /** The pictures that are written into it, in base 64. */
  pictures: string[];
  /** What a help file's buttons would start. */
  helpCommands: string[];
  /** The pages that frames hold in their `srcdoc`. */
  innerPages: string[];
  /** The first address that would be handed to a part of Windows. */
  handled?: string;
  /** The first outside Windows share that it loads something from. */
  share?: string;
  asksForPassword: boolean;
  offersDownload: boolean;
  /** The length of the text that a reader would see. */
  textLength: number;
  preview: Preview;
  /** The limit at which reading stopped. */
  cut?: Gap;
}

/** An SVG file may declare entities of its own, and keep a script in one. */
function withEntities(text: string): string {
  const declared = text.matchAll(/<!ENTITY\s{1,9}([\w.-]{1,64})\s{1,9}(?:"([^"]*)"|'([^']*)')/g);
  const values = new Map(Array.from(declared, ([, name, a, b]) => [name, a ?? b]));
  if (values.size === 0) return text;
  let room = text.length + MAX_GROWTH_CHARACTERS;
  return text.replace(/&([\w.-]{1,64});/g, (whole, name) => {
    const value = values.get(name);
    return value !== undefined && (room -= value.length) >= 0 ? value : whole;
  });
}

export function outlinePage(text: string): PageOutline {
  const preview = new Preview();
  const code: string[] = [];
  const page = { scripts: [], forms: [], redirects: [], frames: [], links: [] } as Record<
    'scripts' | 'forms' | 'redirects' | 'frames' | 'links',
    string[]
  >;
  let [asksForPassword, offersDownload, textLength, tags] = [false, false, 0, 0];
  const innerPages: string[] = [];
  let [base, handled, share]: (string | undefined)[] = [];
  let inside: 'code' | 'data' | null = null;
  const note = (list: string[], address = ''): void => {
    if (HANDLER.test(address.trim())) handled ??= address.trim();
    if (OUTSIDE.test(address) && list.length < MAX_ADDRESSES)
      list.push(address.trim().replace(/^\/\//, 'https://'));
  };
  const [anchors, pictures, helpCommands]: [Link[], string[], string[]] = [[], [], []];
  let anchor: Required<Pick<Link, 'address' | 'shown'>> | undefined;
  let startsPrograms = false;
  let cut: Gap | undefined;
  const parser = new ShallowParser(
    {
      onopentag(qualifiedName, attributes) {
        if (++tags > MAX_TAGS) cut = { code: 'limit', limit: 'tags', max: MAX_TAGS };
        if (parser.depth > MAX_TAG_DEPTH)
          cut = { code: 'limit', limit: 'depth', max: MAX_TAG_DEPTH };
        if (cut) parser.pause();
        const name = qualifiedName.slice(qualifiedName.indexOf(':') + 1);
        const { src, href = attributes['xlink:href'], type = '', content = '' } = attributes;
        for (const [key, value] of Object.entries(attributes)) {
          if (key.startsWith('on') || /^javascript:/i.test(value.slice(0, 999).replace(/\s/g, '')))
            code.push(`\n${value}\n`);
        }
        if (name === 'script' || name === 'style')
          inside = name === 'script' && !NOT_CODE.test(type) ? 'code' : 'data';
        if (STARTS_LINE.test(name)) preview.endLine();
        if (name === 'script') note(page.scripts, src ?? href);
        if (name === 'a') note(page.links, href);
        if ((name === 'a' || name === 'area') && href && anchors.length <= MAX_LINKS) {
          const root = base ?? (OUTSIDE.test(href) ? 'https://a.invalid' : undefined);
          const isRelative = root && !URL.canParse(href) && URL.canParse(href, root);
          anchor = { address: isRelative ? new URL(href, root).href : href, shown: '' };
          if (OUTSIDE.test(anchor.address) || /^\s*(?:ftp|file):/i.test(anchor.address))
            anchors.push(anchor);
        }
        const picture = name === 'img' && WRITTEN_PICTURE.exec(src ?? '');
        if (picture) pictures.push(src.slice(picture[0].length));
        if (name === 'param') {
          const { name: setting = '', value = '' } = attributes;
          if (/^command$/i.test(setting)) startsPrograms ||= /^\s*shortcut/i.test(value);
          if (/^item1$/i.test(setting)) helpCommands.push(value.replaceAll(',', ' ').trim());
        }
        if (name === 'script' && /^\s*data:/i.test(src ?? href ?? ''))
          code.push(`\n${src ?? href}\n`);
        const isFrame = /^(?:i?frame|embed|object)$/.test(name);
        if (isFrame) note(page.frames, src ?? attributes.data);
        offersDownload ||= isFrame && UNSHOWN_DATA.test(src ?? attributes.data ?? '');
        if (attributes.srcdoc) innerPages.push(attributes.srcdoc);
        if (/^\s*(?:file:|\\\\)/i.test(src ?? '')) share ??= outsideHost(src) ?? undefined;
        if (name === 'base') base ??= href;
        if (/^refresh$/i.test(attributes['http-equiv'] ?? ''))
          note(page.redirects, content.replace(/^[\d.\s;,]*(?:url\s*=\s*)?['"]?/i, ''));
        const action = name === 'form' ? attributes.action : attributes.formaction;
        if (action) note(page.forms, OUTSIDE.test(action) ? action : base);
        asksForPassword ||=
          name === 'input' &&
          !/^(?:hidden|submit|button|checkbox|radio)$/i.test(type) &&
          [type, attributes.name, attributes.placeholder, attributes.style].some((value) =>
            SECRET.test(value ?? ''),
          );
        offersDownload ||= 'download' in attributes && /^\s*data:/i.test(href ?? '');
      },
      ontext(piece) {
        if (inside === 'code') code.push(piece);
        else if (!inside) textLength += piece.trim().length;
        if (!inside) preview.addWords(piece);
        if (!inside && anchor && anchor.shown.length < MAX_SHOWN_CHARACTERS)
          anchor.shown += piece.replace(/\s+/g, ' ');
      },
      onclosetag(name) {
        if (name === 'a' || name === 'area') anchor = undefined;
        if (STARTS_LINE.test(name)) preview.endLine();
        // In SVG, a script's text goes on behind an element inside it.
        if (!/(?:^|:)(?:script|style)$/.test(name)) return;
        if (inside === 'code') code.push('\n');
        inside = null;
      },
    },
    { recognizeCDATA: true },
  );
  parser.end(withEntities(text));
  return {
    code: code.join(''),
    ...page,
    anchors,
    pictures,
    helpCommands: startsPrograms ? helpCommands : [],
    innerPages,
    handled,
    share,
    asksForPassword,
    offersDownload,
    textLength,
    preview,
    cut,
  };
}
