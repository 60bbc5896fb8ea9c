// What a document would do when opened, as its reader collects it. `judge.ts` weighs the result.
import { memorySource, type ByteRange, type ByteSource } from '../../bytes/byte-source.ts';
import { magic, startsWith } from '../../bytes/bytes.ts';
import { type Damage, damageOnly } from '../../bytes/damage.ts';
import { formatHex } from '../../common/format.ts';
import { carve, type CarveOptions } from '../carve.ts';
import { childAt, childOf } from '../child.ts';
import type { Gap, Limit } from '../finding.ts';
import type { Budget, Child, Context } from '../format.ts';
import type { Link } from '../links/codes.ts';
import { MAX_LINKS } from '../links/find.ts';
import { runsWhenOpened } from '../names.ts';
import { Preview } from '../preview.ts';
import { QrSearch, isReadablePicture } from '../pictures/qr-search.ts';
import {
  MAX_CODE_CHARACTERS,
  MAX_DOCUMENT_BYTES,
  MAX_ITEMS,
  MAX_TARGET_CHARACTERS,
} from './limits.ts';

export interface Macro {
  name: string;
  /** `vba` stands for LibreOffice's Basic too, and `xlm` is an Excel 4 macro sheet. */
  language: 'vba' | 'xlm' | 'js';
  source: string;
}

/** A program that the document names outside any macro. */
export interface DocumentCommand {
  via: 'dde' | 'action';
  line: string;
  isAutomatic: boolean;
}

/** Something that is fetched on opening, unlike a link, which waits for a click. */
export interface Remote {
  kind: 'template' | 'object' | 'page' | 'data';
  target: string;
}

export type DocumentTrick =
  'hidden-sheet' | 'stomped' | 'escaped-names' | 'false-header' | 'forced-object' | 'equation';

const MZ = magic('MZ');
const EXTENSIONS = { vba: 'vba', xlm: 'txt', js: 'js' };

/** Reading stops here, and what was found before it still counts. */
export class Stop extends Error {
  constructor(readonly gap: Gap) {
    super(gap.code);
  }
}

export const stopAt = (limit: Limit, max: number): Stop => new Stop({ code: 'limit', limit, max });

export class DocumentSurvey {
  readonly macros: Macro[] = [];
  /** The names of the procedures, events and scripts that start without being asked. */
  readonly autoStarts = new Set<string>();
  readonly commands: DocumentCommand[] = [];
  readonly remotes: Remote[] = [];
  readonly links = new Set<string>();
  /** The links whose text is known. */
  readonly shownLinks: Link[] = [];
  readonly qrCodes: QrSearch;
  /** The names of embedded files, and of those among them that are programs or scripts. */
  readonly files: string[] = [];
  readonly runnable: string[] = [];
  readonly tricks = new Set<DocumentTrick>();
  readonly children: Child[] = [];
  readonly gaps = new Map<string, Gap>();
  /** Absent in a scan, which does not need the text. */
  readonly preview?: Preview;
  hasForm = false;
  private codeCharacters = 0;

  constructor(
    readonly budget: Budget,
    readonly passwords: string[] = [],
    { mail, wantsPreview }: Pick<Context, 'mail' | 'wantsPreview'> = {},
  ) {
    if (wantsPreview) this.preview = new Preview();
    this.qrCodes = new QrSearch({ budget, mail });
  }

  addGap(gap: Gap): void {
    if (!this.gaps.has(gap.code)) this.gaps.set(gap.code, gap);
  }

  /** Damage in one part leaves the others to be read. */
  async attempt(place: Omit<Damage, 'fault'>, read: () => void | Promise<void>): Promise<void> {
    try {
      await read();
    } catch (error) {
      this.addGap({ code: 'damaged', fault: damageOnly(error).fault, ...place });
    }
  }

  /** Stops the reading if a part of this size is too large to hold in memory. */
  checkPartSize(bytes: number): void {
    if (bytes > MAX_DOCUMENT_BYTES) throw stopAt('part-bytes', MAX_DOCUMENT_BYTES);
  }

  /** Asked before that many bytes are unpacked, which bring their part to `partBytes`. */
  admit(bytes: number, partBytes = bytes): void {
    this.checkPartSize(partBytes);
    const refusal = this.budget.admit(bytes);
    if (refusal) throw new Stop(refusal);
  }

  private push<T>(list: T[], item: T): void {
    if (list.length >= MAX_ITEMS) throw stopAt('items', MAX_ITEMS);
    list.push(item);
  }

  addMacro(macro: Macro): void {
    const { name, language, source } = macro;
    if ((this.codeCharacters += source.length) > MAX_CODE_CHARACTERS) {
      throw stopAt('macro-bytes', MAX_CODE_CHARACTERS);
    }
    this.push(this.macros, macro);
    const path = `${name.replace(/[./\\]/g, '_')}.${EXTENSIONS[language]}`;
    this.push(this.children, childOf(path, new TextEncoder().encode(source)));
  }

  addCommand(via: DocumentCommand['via'], line: string, isAutomatic: boolean): void {
    const shortened = line.replace(/\s+/g, ' ').trim().slice(0, MAX_TARGET_CHARACTERS);
    this.push(this.commands, { via, line: shortened, isAutomatic });
  }

  addRemote(kind: Remote['kind'], target: string): void {
    this.push(this.remotes, { kind, target: target.trim().slice(0, MAX_TARGET_CHARACTERS) });
  }

  /** One more than the limit is kept, so that the check of links sees that there are too many. */
  addLink(target: string, shown?: string): void {
    const address = target.trim().slice(0, MAX_TARGET_CHARACTERS);
    if (this.links.size <= MAX_LINKS) this.links.add(address);
    if (shown?.trim() && this.shownLinks.length <= MAX_LINKS)
      this.shownLinks.push({ address, shown });
  }

  /** An embedded document that is read as a part of this one. */
  addObject(kind: string): void {
    this.push(this.files, kind);
  }

  addFile(path: string, bytes: Uint8Array): void {
    const name = path.split(/[/\\]/).at(-1) || `file ${this.files.length + 1}`;
    this.push(this.files, name);
    if (runsWhenOpened(name) || startsWith(bytes, MZ)) this.runnable.push(name);
    this.push(this.children, childOf(name, bytes));
  }

  /** Looks for files where none belongs. `isKnown` tells those that are children already. */
  async search(
    source: ByteSource,
    range: ByteRange,
    fit: CarveOptions['fit'],
    { place = '', isKnown }: { place?: string; isKnown?(offset: number): boolean } = {},
  ): Promise<void> {
    for await (const found of carve(source, range, { fit })) {
      if ('code' in found) this.addGap(found);
      else if (!isKnown?.(found.offset)) {
        const name = `hidden ${place && `in ${place} `}at ${formatHex(found.offset)}`;
        if (startsWith(await source.read(found.offset, MZ.length), MZ)) this.runnable.push(name);
        this.push(this.children, childAt(name, source, found));
      }
    }
  }

  /** Only whole programs count inside a part, as Office keeps zips of its own there. */
  async searchPart(place: string, bytes: Uint8Array): Promise<void> {
    // Every program has zeros in its header, and most parts are text.
    if (!bytes.includes(0)) return;
    if (isReadablePicture(bytes)) await this.qrCodes.inFile(bytes);
    await this.search(memorySource(bytes), { offset: 0, size: bytes.length }, 'tight', { place });
  }

  searchTail(source: ByteSource, end: number): Promise<void> {
    return this.search(source, { offset: end, size: source.size - end }, 'loose');
  }
}
