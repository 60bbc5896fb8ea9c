// Matches a program against the shape of a stock stub.
import { asText, wideText } from '../../../bytes/bytes.ts';
import { qualifiedNames } from '../import-names.ts';
import { DLL_FLAG } from '../kind.ts';
import { VERSION_INFO } from '../resource-format.ts';
import { isExecutable, type Section } from '../sections.ts';
import { findResource, hasExport } from './look-up.ts';
import type { Probe } from './probe.ts';
import { KIB, MIB } from '../../../common/sizes.ts';

const MAX_STUB_SECTIONS = 24;
/** Delphi starts in its second section; a later one was added to the program after it was built. */
const LAST_ENTRY_SECTION = 1;
/** Above this, a program's text is not searched. */
const MAX_SEARCHED_BYTES = 11 * MIB;
const MAX_VERSION_BYTES = 8 * KIB;

/** What a stub's own program looks like. Every part that is given must agree. */
export interface HostShape {
  /** The least and the most bytes of code, with room for other releases. */
  code: [number, number];
  /**
   * The most bytes in its other sections, resources aside. This tells a stub from a program that
   * holds a copy of one, text and all.
   */
  data: number;
  sections?: string[];
  /** Each matches some import, written as `kernel32.dll!CreateFileW`. */
  imports?: RegExp[];
  /** Matches every library that it imports from. */
  onlyLibraries?: RegExp;
  exports?: string[];
  /** Text in its own sections, in ASCII or UTF-16. Resources and appended data do not count. */
  marks?: string[];
  /** Matches its version resource. */
  version?: RegExp;
}

function storedBytes(sections: Section[]): number {
  return sections.reduce((sum, { rawSize }) => sum + rawSize, 0);
}

/** A program without what it carries. */
export class Host {
  private readonly own: Section[];
  private readonly codeBytes: number;
  private text?: Promise<string>;

  constructor(private readonly probe: Probe) {
    const { sections, directories } = probe.layout;
    const resources = directories.resource && probe.sectionAt(directories.resource.address);
    this.own = sections.filter((section) => section !== resources || isExecutable(section));
    this.codeBytes = storedBytes(this.own.filter(isExecutable));
  }

  /** Every stub is a native EXE that starts in its own code. */
  couldBeStub(): boolean {
    const { coff, optional, directories, sections } = this.probe.layout;
    const entry = this.probe.sectionAt(optional.AddressOfEntryPoint);
    return (
      (coff.Characteristics & DLL_FLAG) === 0 &&
      !directories.clr &&
      sections.length <= MAX_STUB_SECTIONS &&
      entry !== undefined &&
      isExecutable(entry) &&
      sections.indexOf(entry) <= LAST_ENTRY_SECTION
    );
  }

  /** The cheapest checks come first. */
  async matches(shape: HostShape): Promise<boolean> {
    return (
      this.hasSections(shape) &&
      (await this.hasImports(shape)) &&
      (await this.hasExports(shape)) &&
      (await this.hasVersion(shape)) &&
      (await this.hasMarks(shape))
    );
  }

  private hasSections({ code: [least, most], data, sections = [] }: HostShape): boolean {
    return (
      least <= this.codeBytes &&
      this.codeBytes <= most &&
      storedBytes(this.own) - this.codeBytes <= data &&
      sections.every((wanted) => this.own.some(({ name }) => name === wanted))
    );
  }

  private async hasImports({ imports = [], onlyLibraries }: HostShape): Promise<boolean> {
    if (imports.length === 0 && !onlyLibraries) return true;
    const libraries = await this.probe.imports();
    if (onlyLibraries && !libraries.every(({ dll }) => onlyLibraries.test(dll))) return false;
    const names = qualifiedNames(libraries);
    return imports.every((pattern) => names.some((name) => pattern.test(name)));
  }

  private async hasExports({ exports = [] }: HostShape): Promise<boolean> {
    for (const name of exports) if (!(await hasExport(this.probe, name))) return false;
    return true;
  }

  private async hasVersion({ version }: HostShape): Promise<boolean> {
    if (!version) return true;
    const span = await findResource(this.probe, VERSION_INFO);
    if (!span) return false;
    const bytes = await this.probe.bytes(span.offset, Math.min(span.size, MAX_VERSION_BYTES));
    return version.test(wideText(bytes));
  }

  private async hasMarks({ marks = [] }: HostShape): Promise<boolean> {
    if (marks.length === 0) return true;
    if (storedBytes(this.own) > MAX_SEARCHED_BYTES) return false;
    const text = await (this.text ??= this.readText());
    return marks.every((mark) => text.includes(mark) || text.includes([...mark].join('\0')));
  }

  private async readText(): Promise<string> {
    const parts = this.own.map(({ offset, rawSize }) => this.probe.bytes(offset, rawSize));
    return (await Promise.all(parts)).map(asText).join('');
  }
}
