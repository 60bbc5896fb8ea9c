// What a format must offer to the scan. `identify.ts` holds the table of formats.
import type { Signature } from '../authenticode/signature.ts';
import type { ByteSource } from '../bytes/byte-source.ts';
import type { Indicator } from '../common/indicators/indicator.ts';
import type { Facts, Finding, Gap } from './finding.ts';
import type { Link } from './links/codes.ts';
import type { PackagePlan } from './packages/codes.ts';
import type { Calls } from './pe/evidence/calls.ts';
import type { ProgramEvidence } from './pe/evidence/evidence.ts';
import type { Unpacker } from './archive/seven-zip/unpacker.ts';
import type { Language } from './script/syntax/spans.ts';
import type { Pe, PeLayout } from './pe/parse.ts';
import type { Scope } from './pe/stubs/scope.ts';
import type { StubId } from './pe/stubs/stub-kind.ts';

/** What a file is to the person who opens it. It decides which checks run, and the advice. */
export type Role =
  | 'program'
  | 'installer'
  | 'package'
  | 'script'
  | 'shortcut'
  | 'document'
  | 'mail'
  | 'archive'
  | 'data';

export interface InputFile {
  /** Its path, after the names of all the files that hold it. */
  name: string;
  source: ByteSource;
  /** Its first 8 KiB. */
  head: Uint8Array;
  /** For a program, once its outline has been read. */
  outline?: ProgramOutline;
}

/** All that a few small reads tell of a program, whatever its size. */
export interface ProgramOutline {
  layout: PeLayout;
  scope: Scope;
  gaps: Gap[];
  /** Set if the program is a stock stub, such as an installer's. */
  identity?: { role: Role; stub: StubId };
}

export interface Identity {
  /** A code, such as `zip`. */
  format: string;
  /** In words, such as "ZIP archive". */
  type: string;
  role: Role;
}

export interface Child {
  /** Its path inside its parent, with forward slashes. */
  name: string;
  size: number;
  /** Its bytes, or why they cannot be had. They need last only until the next part is asked for. */
  open(): Promise<ByteSource | Gap>;
  /** Where its holder knows its format, and its bytes could not show it. */
  format?: Format;
  /** Whoever gets the e-mail is meant to open it. */
  isAttachment?: boolean;
  /** It is the text of an e-mail. It is checked like a file, but not counted as one. */
  isBody?: boolean;
}

/** A file inside, or something that came to light while listing them. */
export type Part = Child | Finding | Gap;

/** Code that a file has, as it is written. */
export interface WrittenCode {
  /** Absent where it is the whole file. */
  name?: string;
  text: string;
  /** Null for a command whose language is not known. */
  language: Language | null;
}

export interface Reading {
  /** Replaces what `recognise` gave, where reading tells more. */
  identity?: Identity;
  facts?: Facts;
  /** A file gets `no-signs` only on a `clear` finding. */
  findings?: Finding[];
  gaps?: Gap[];
  /** Those that a search of the raw bytes would miss. */
  indicators?: Indicator[];
  /** Every format's links go through one check. */
  links?: Link[];
  /** These two are only for a reader of the report, and are not judged. */
  code?: WrittenCode[];
  preview?: string;
  /** For an e-mail: what the files in it are read with. */
  origin?: MailOrigin;
  passwords?: string[];
  /** For a package: how the files in it come to run. */
  package?: PackagePlan;
  /** The file with its framing blanked, where that would stick to its strings. Same offsets. */
  searched?: Uint8Array;
  /** Texts that are packed or encoded in it, such as an installer's script, to search for behaviours too. */
  scriptText?: string;
  /** A stock library, whose addresses are documentation unless it also shows a behaviour. */
  isStock?: boolean;
  /** For a shortcut that only opens a document: that document's extension. */
  opens?: string;
  signature?: Signature;
  /** These three are for programs. */
  pe?: Pe;
  evidence?: ProgramEvidence;
  calls?: Calls;
  /**
   * In stored order, and with the same children whatever the budget allows, because a child is
   * found again by its index. A generator that is left early must release what it holds.
   */
  parts?: AsyncIterable<Part> | Iterable<Part>;
  /** How many children there will be, for a progress bar. */
  childCount?: number;
}

/** What is left of a scan's limits. A request gets null if it is granted, or else a gap. */
export interface Budget {
  /** A format asks this before it unpacks that many bytes into memory. */
  admit(bytes: number): Gap | null;
  /** The same, before it reads that many bytes of a member. */
  admitScan(bytes: number): Gap | null;
  /** Whether that many pixels may still be searched for QR codes. */
  admitPixels(pixels: number): boolean;
}

/** What an e-mail's headers say, for weighing the links and scripts in it. */
export interface MailOrigin {
  /** The domains of its sender and of its recipients. */
  sender: string;
  recipients: string[];
  /** Whether the recipient's server confirmed the sender, or found the sender to be forged. */
  isConfirmed: boolean;
  isForged: boolean;
  /** The kind of bulk mail that its headers claim it to be. */
  bulk?: 'list' | 'newsletter';
}

export interface Context {
  budget: Budget;
  /** Those that the user has given, and those that an e-mail gives for its own files. */
  passwords: string[];
  /** Runs 7-Zip in a worker. `unpackMembers` is the easy way to use it. */
  unpacker: Unpacker;
  /** Set for a file that came in an e-mail, at any depth. */
  mail?: MailOrigin;
  isBody?: boolean;
  /** Set for a file in a package, such as one for npm, at any depth. */
  isInPackage?: boolean;
  /** Set when the file's text will be shown, which a scan does not need. */
  wantsPreview?: boolean;
  /** Set when only the child of this index will be opened. */
  onlyChild?: number;
}

export interface Format {
  /** Null for a file of another format. It takes a few small reads at most. */
  recognise(file: InputFile): Identity | null | Promise<Identity | null>;
  /** For a format whose headers already allow a first answer. */
  outline?(file: InputFile): Promise<ProgramOutline>;
  /** A DamageError, from here or from the parts, becomes a gap. */
  read(file: InputFile, context: Context): Promise<Reading>;
}
