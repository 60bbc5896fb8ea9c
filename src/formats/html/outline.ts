// The parts of a web page or an SVG picture that can act: scripts, forms and redirects.
import { Parser } from 'htmlparser2';

const MAX_ADDRESSES = 1000;
/** The parser's own stack makes each tag cost as much as the nesting is deep. */
const MAX_TAGS = 200_000;
const NOT_CODE = /json|template|text\/(?:plain|html|css|x-)/i;
const OUTSIDE = /^\s*(?:https?:)?\/\//i;

export interface PageOutline {
  /** All of its own code, from script elements, event handlers and `javascript:` links. */
  code: string;
  /** Addresses outside the page, by what it does with them. */
  scripts: string[];
  forms: string[];
  redirects: string[];
  links: string[];
  asksForPassword: boolean;
  offersDownload: boolean;
  /** The length of the text that a reader would see. */
  textLength: number;
  isCut: boolean;
}

export function outlinePage(text: string): PageOutline {
  const code: string[] = [];
  const page = { scripts: [], forms: [], redirects: [], links: [] } as Record<
    'scripts' | 'forms' | 'redirects' | 'links',
    string[]
  >;
  let [asksForPassword, offersDownload, textLength, tags] = [false, false, 0, 0];
  let inside: 'code' | 'data' | null = null;
  const note = (list: string[], address = ''): void => {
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
        if (name === 'iframe') note(page.redirects, src);
        if (/^refresh$/i.test(attributes['http-equiv'] ?? ''))
          note(page.redirects, content.split(/url\s?=\s?['"]?/i)[1]);
        note(page.forms, name === 'form' ? attributes.action : attributes.formaction);
        asksForPassword ||= name === 'input' && /^password$/i.test(type);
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
    asksForPassword,
    offersDownload,
    textLength,
    isCut: tags > MAX_TAGS,
  };
}
