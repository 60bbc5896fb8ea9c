// What the page shows of a file as text: a preview of what it says, and listings of its code.
import type { ByteSource } from '../bytes/byte-source.ts';
import { DamageError } from '../bytes/damage.ts';
import { contextOf, isChild } from '../formats/child.ts';
import type { Context, Reading } from '../formats/format.ts';
import { identify } from '../formats/identify.ts';
import { unwrapped, webAddress } from '../formats/links/unwrap.ts';
import { MAX_PREVIEW_CHARACTERS } from '../formats/preview.ts';
import { linesOf, type CodeLines } from '../formats/script/listing.ts';
import { readCode, readCommand, type Code } from '../formats/script/read-code.ts';
import type { Language } from '../formats/script/syntax/spans.ts';
import { unscramble } from '../formats/script/unscramble.ts';
import { ScanBudget } from './budget.ts';
import type { Surroundings } from './walk.ts';

const MAX_LISTINGS = 24;
const MAX_PLACED_LINKS = 500;

export interface Listing extends CodeLines {
  name?: string;
  language: Language;
  /** The code that it hides, decoded. */
  layers: Listing[];
}

export interface TextView {
  /** `host` is where the link that ends this piece really leads. */
  preview: { text: string; host?: string }[];
  isPreviewCut: boolean;
  listings: Listing[];
  unlisted: number;
}

async function read(name: string, source: ByteSource, context: Context): Promise<Reading> {
  const { file, identity, format } = await identify(name, source);
  const reading = await format.read(file, context);
  if (identity.role !== 'mail') return reading;
  for await (const part of reading.parts ?? []) {
    const body = isChild(part) && part.isBody && (await part.open());
    if (body && !('code' in body))
      return read(`${name}/${part.name}`, body, contextOf(part, context, reading));
  }
  return {};
}

/** Links come in the order of the text, so each is looked for after the one before. */
function withSites(text: string, { links = [] }: Reading): TextView['preview'] {
  const pieces: TextView['preview'] = [];
  let at = 0;
  for (const { address, shown } of links.slice(0, MAX_PLACED_LINKS)) {
    const url = webAddress(address.trim());
    const words = shown?.replace(/\s+/g, ' ').trim() ?? address.replace(/^http:\/\//, '');
    const found = url && words ? text.indexOf(words, at) : -1;
    if (found < 0) continue;
    pieces.push({
      text: text.slice(at, found + words.length),
      host: unwrapped(url!).at(-1)!.hostname,
    });
    at = found + words.length;
  }
  return at < text.length ? [...pieces, { text: text.slice(at) }] : pieces;
}

function listingOf(code: Code, language: Language, name?: string): Listing {
  const layers = code.codeLayers.map((layer) => listingOf(layer.code, layer.language, layer.name));
  if (code.hiding.includes('broken-words')) {
    const joined = readCode(unscramble(code.syntax.text, language), language);
    layers.unshift({ name: `unscrambled.${language}`, language, ...linesOf(joined), layers: [] });
  }
  return { name, language, ...linesOf(code), layers };
}

export async function readTextView(
  name: string,
  source: ByteSource,
  surroundings: Surroundings,
): Promise<TextView> {
  const context = { ...surroundings, budget: new ScanBudget(source.size), wantsPreview: true };
  const reading = await read(name, source, context).catch((error): Reading => {
    // The report already tells of the damage.
    if (error instanceof DamageError) return {};
    throw error;
  });
  const { preview = '', code = [] } = reading;
  return {
    preview: withSites(preview.slice(0, MAX_PREVIEW_CHARACTERS), reading),
    isPreviewCut: preview.length > MAX_PREVIEW_CHARACTERS,
    listings: code
      .slice(0, MAX_LISTINGS)
      .map(({ name, text, language }) =>
        listingOf(language ? readCode(text, language) : readCommand(text), language ?? 'ps1', name),
      ),
    unlisted: Math.max(0, code.length - MAX_LISTINGS),
  };
}
