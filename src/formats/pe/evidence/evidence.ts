// What a report shows of a Windows program beside its score.
import type { Damage } from '../../../bytes/damage.ts';
import type { CapabilityId } from './capability-rules.ts';

/** Something in a file that shows which tool made it. */
export type ToolSign =
  | { code: 'dotnet-header' | 'native-aot-header' | 'rich-header' | 'no-rich-header' }
  | { code: 'stock-layout' | 'stock-version' | 'packed-code' }
  | { code: 'section' | 'text' | 'import' | 'export'; name: string }
  | { code: 'runtime-text'; text: string; language: string }
  | { code: 'linker'; version: string }
  | { code: 'entry-section'; name: string; access: string }
  | { code: 'growing-section'; name: string; rawSize: number; virtualSize: number }
  | { code: 'import-count'; count: number };

/** Something that made or wrapped the program. */
export interface Tool {
  role: 'compiler' | 'runtime' | 'installer' | 'packer';
  /** A compiler's or packer's short name, such as `MSVC`, or a stock stub's id. */
  name: string;
  signs: ToolSign[];
}

export interface Capability {
  id: CapabilityId;
  /** The MITRE ATT&CK technique that it would serve in malware. */
  attack: { id: string; name: string };
  /** The calls behind it: `kernel32.dll!CreateProcessW`, a .NET member or a Go function. */
  functions: string[];
  /** The share of its ordinary `peers` that have this capability too. */
  share: number;
  rarity: 'common' | 'less common' | 'rare';
  peers: 'programs' | 'libraries';
}

export type CapabilityLimit =
  'packed' | 'dotnet' | 'dotnet-hidden' | 'stub' | 'go' | 'go-hidden' | 'late-bound' | 'imports';

/** The file's own claims, which anyone can write. */
export interface VersionInfo {
  fileVersion: string | null;
  productVersion: string | null;
  /** Such as CompanyName. Empty ones are left out. */
  strings: { name: string; value: string }[];
}

export interface Resource {
  /** Such as "Icon", or the file's own name for the type. */
  type: string;
  /** A name, or a number written as `#1`. */
  name: string;
  language: number;
  offset: number;
  size: number;
  /** What free-form data starts like, such as "Windows program (x64)"; null if not looked into. */
  content: string | null;
}

export interface Manifest {
  /** As written: `asInvoker`, `highestAvailable` or `requireAdministrator`. */
  privilege: string | null;
  text: string;
}

/** The list of tools that Microsoft's linker leaves behind the DOS stub. */
export interface RichHeader {
  offset: number;
  /** False if the list or the DOS header was changed after linking. */
  checksumMatches: boolean;
  /** MD5 of the decoded list, by which other tools look for related files. */
  hash: string;
  entries: { product: number; build: number; count: number }[];
}

export interface DebugInfo {
  /** The kind of each entry of the debug directory. */
  entries: string[];
  /** The path of the debug symbols on the computer that built the program. */
  path: string | null;
}

export interface Tls {
  /** The RVAs of functions that run before the entry point. */
  callbacks: number[];
}

/** Data behind the last section that is neither symbols nor certificates. */
export interface Overlay {
  offset: number;
  size: number;
  /** What it starts like, such as "ZIP archive" or "Unknown data". */
  content: string;
}

export interface Mitigation {
  id: 'aslr' | 'high-entropy' | 'dep' | 'cfg' | 'cookie' | 'safe-seh' | 'shadow-stack';
  enabled: boolean;
}

export interface BuildTime {
  kind: 'date' | 'hash' | 'placeholder' | 'implausible';
  /** ISO 8601, in UTC. Null unless the kind is `date`. */
  date: string | null;
  stamp: number;
}

/** Names and texts in it come from the file and may be hostile. */
export interface ProgramEvidence {
  builtWith: Tool[];
  /** The rarest first. */
  capabilities: Capability[];
  capabilityLimits: CapabilityLimit;
  version: VersionInfo | null;
  resources: Resource[];
  /** The resource table has more entries than are read. */
  resourcesCut: boolean;
  /** The image, a bitmap or a PNG, that Windows would show for it. */
  icon: { offset: number; size: number; side: number } | null;
  manifest: Manifest | null;
  rich: RichHeader | null;
  debug: DebugInfo | null;
  tls: Tls | null;
  overlays: Overlay[];
  /** Only those that apply to this kind of file. */
  mitigations: Mitigation[];
  buildTime: BuildTime;
  /** The parts that could not be read in full. */
  damage: Damage[];
}
