// The parts of a web page or an SVG picture that can act: scripts, forms and redirects.
import { Parser } from 'htmlparser2';
import { HANDLER } from '../lnk/remote.ts';

const MAX_ADDRESSES = 1000;
/** The parser's own stack makes each tag cost as much as the nesting is deep. */
const MAX_TAGS = 200_000;
const NOT_CODE = /json|template|text\/(?:plain|html|css|x-)/i;
const OUTSIDE = /^\s*(?:https?:|[\\/]{2})/i;
/** A browser saves what it cannot show in a frame. */
const UNSHOWN_DATA = /^\s*data:application\/(?!pdf)/i;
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
  /** The pages that frames hold in their `srcdoc`. */
  innerPages: string[];
  /** The first address that would be handed to a part of Windows. */
  handled?: string;
  asksForPassword: boolean;
  offersDownload: boolean;
  /** The length of the text that a reader would see. */
  textLength: number;
  isCut: boolean;
}

export function outlinePage(text: string): PageOutline {
  const code: string[] = [];
  const page = { scripts: [], forms: [], redirects: [], frames: [], links: [] } as Record<
    'scripts' | 'forms' | 'redirects' | 'frames' | 'links',
    string[]
  >;
  let [asksForPassword, offersDownload, textLength, tags] = [false, false, 0, 0];
  const innerPages: string[] = [];
  let [base, handled]: (string | undefined)[] = [];
  let inside: 'code' | 'data' | null = null;
  const note = (list: string[], address = ''): void => {
    if (HANDLER.test(address.trim())) handled ??= address.trim();
    if (OUTSIDE.test(address) && list.length < MAX_ADDRESSES)
      list.push(address.trim().replace(/^\/\//, 'https://'));
  };
  const parser = new Parser(
    {
      onopentag(qualifiedName, attributes) {
        if (++tags > MAX_TAGS) parser.pause();
        const name = qualifiedName.slice(qualifiedName.indexOf(':') + 1);
        const { src, href = attributes['xlink:href'], type = '', content = '' } = attributes;
        for (const [key, value] of Object.entries(attributes)) {
          if (key.startsWith('on') || /^\s*javascript:/i.test(value)) code.push(`\n${value}\n`);
        }
        if (name === 'script' || name === 'style')
          inside = name === 'script' && !NOT_CODE.test(type) ? 'code' : 'data';
        if (name === 'script') note(page.scripts, src ?? href);
        if (name === 'a') note(page.links, href);
        if (name === 'script' && /^\s*data:/i.test(src ?? href ?? ''))
          code.push(`\n${src ?? href}\n`);
        const isFrame = /^(?:i?frame|embed|object)$/.test(name);
        if (isFrame) note(page.frames, src ?? attributes.data);
        offersDownload ||= isFrame && UNSHOWN_DATA.test(src ?? attributes.data ?? '');
        if (attributes.srcdoc) innerPages.push(attributes.srcdoc);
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
      },
      onclosetag() {
        if (inside === 'code') code.push('\n');
        inside = null;
      },
    },
    { recognizeCDATA: true },
  );
  parser.end(text);
  return {
    code: code.join(''),
    ...page,
    innerPages,
    handled,
    asksForPassword,
    offersDownload,
    textLength,
    isCut: tags > MAX_TAGS,
  };
}
