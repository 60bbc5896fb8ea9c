// The files that the build makes of the published rule packs and the list of abused certificates.
import type { RuleMatch } from '../match.ts';
import type { ScreenedRule } from './screen.ts';

/** Below the site's root. */
export const PACKS_FOLDER = 'packs';
/** Lists a `PackInfo` for each file that this build has. */
export const PACK_INDEX = 'index.json';
export const packFile = (id: string): string => `${id}.pack`;
export const licenceFile = (id: string): string => `${id}.txt`;

export interface PackInfo {
  id: string;
  holds: 'rules' | 'certificates';
  title: string;
  home: string;
  licence: string;
  /** Of its publisher's revision, as YYYY-MM-DD. */
  date: string;
  /** Of rules or certificates. */
  count: number;
  /** Changes with whatever the file is made from. */
  origin: string;
}

/** What a rule's match means. */
export interface RuleFacts {
  /** Null if the rule describes a technique or a trait. */
  family: string | null;
  /** A `tool` or a `trait` also has honest uses. A `generated` rule was written by a program. */
  kind: 'malware' | 'tool' | 'trait' | 'generated';
  /** YYYY-MM-DD. The pack's date, if the rule gives none. */
  date: string;
}

export interface PackRule extends RuleFacts, ScreenedRule {
  name: string;
}

export interface Pack {
  title: string;
  rules: PackRule[];
}

export interface PackMatch extends RuleMatch, RuleFacts {
  pack: string;
}

export interface PackResult {
  used: Pick<PackInfo, 'title' | 'date'>[];
  matches: PackMatch[];
}

/** A pack is JSON under gzip, since antivirus programs quarantine rules in plain text. */
export async function openPack<Content>(file: Blob): Promise<Content> {
  const reader = file.stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const parts: Uint8Array[] = [];
  // A Response would read it in one call, but Node takes 70 ms to load that class.
  for (let read; !(read = await reader.read()).done;) parts.push(read.value);
  return JSON.parse(await new Blob(parts as BlobPart[]).text());
}
