// The shape of the tables from which every sentence of a verdict is made, and their helpers.
import { formatCount } from '../../common/format.ts';
import type { FactData, FindingData, GapData } from '../../formats/finding.ts';
import type { Role } from '../../formats/format.ts';
import { lastPartOf } from '../../formats/names.ts';
import type { InnerFile, Subject } from '../codes.ts';

/** What is said of a file inside. `advice` is empty where its finding has none of its own. */
export interface Quote {
  message: string;
  advice: string;
}

type Sentence<Data> = (data: Data, file: Subject, quote: (inner: InnerFile) => Quote) => string;

/**
 * Where a finding leads the answer, these are its headline, explanation and advice. Elsewhere its
 * message is the headline and then the detail, so the detail never repeats the headline.
 */
export interface Wording<Data> {
  /** A few words with no full stop. Without one, the level's usual headline is used. */
  headline?: Sentence<Data>;
  detail: Sentence<Data>;
  advice?: Sentence<Data>;
  /** The detail is the whole message. */
  standsAlone?: boolean;
  /** It limits the answer, so it is listed among the caveats, as every gap is. */
  isCaveat?: boolean | 'without-alarm';
  /** Its message joins the explanation even where another finding leads. */
  isReason?: boolean | 'without-alarm';
}

type Data = FindingData & GapData;
export type Wordings = { [Code in keyof Data]?: Wording<Data[Code]> };

/** One line of what a format found out. Rows without text are left out. */
export type FactRow = [label: string, text: string | false | null | undefined];
export type FactWordings = { [Key in keyof FactData]?: (facts: FactData[Key]) => FactRow[] };

const NOUNS: Record<Role, string> = {
  program: 'program',
  installer: 'installer',
  package: 'package',
  script: 'script',
  shortcut: 'shortcut',
  document: 'document',
  mail: 'e-mail',
  archive: 'archive',
  data: 'file',
};

export function nounOf({ role, format }: Pick<Subject, 'role' | 'format'>): string {
  if (/^(png|jpg|gif|bmp)$/.test(format)) return 'picture';
  return (
    {
      ics: 'invitation',
      command: 'command',
      html: 'page',
      svg: 'picture',
      pdf: 'PDF',
      extension: 'extension',
      crx: 'extension',
      vsix: 'extension',
      pkg: 'installer',
      dmg: 'disk image',
    }[format] ?? NOUNS[role]
  );
}

/** A headline has no full stop of its own, but may be a question. */
export const asSentence = (headline: string): string =>
  headline.endsWith('?') ? headline : `${headline}.`;

export const sentences = (...parts: (string | false | null | undefined)[]): string =>
  parts.filter(Boolean).join(' ');

export const list = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

const MAX_LISTED = 12;

/** The first few of `count` items. The JSON report has more. */
export function firstFew(items: string[], count = items.length): string {
  const named = items.slice(0, MAX_LISTED);
  const rest = count - named.length;
  return named.join(', ') + (rest > 0 ? ` and ${formatCount(rest)} more` : '');
}

/** A file's own name in quotation marks, for a sentence. */
export const shortName = (path: string): string => `“${lastPartOf(path)}”`;
