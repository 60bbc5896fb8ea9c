// Parses a PE file in two steps: its layout, then its tables.
import type { ByteSource } from '../../bytes/byte-source.ts';
import { type Damage, type DamagedPart, damageOnly } from '../../bytes/damage.ts';
import { readArchitecture, type Architecture } from './architecture.ts';
import { readExports, type Exports } from './exports.ts';
import { readHeaders, type Headers } from './headers.ts';
import { Image } from './image.ts';
import { imphash } from './imphash.ts';
import { DELAY_IMPORTS, PLAIN_IMPORTS, readImports, type Import } from './imports.ts';
import { MAX_SECTIONS } from './limits.ts';
import { Reader } from '../../bytes/reader.ts';
import { expectedSize, mapRegions, type Region } from './regions.ts';
import { readSections, type Section } from './sections.ts';
import { keepsInstallerHeader } from './uninstaller.ts';

/** All that a few small reads tell. */
export interface PeLayout extends Headers {
  architecture: Architecture;
  sections: Section[];
  regions: Region[];
  /** How many bytes the file lacks of what its headers promise; above 0, it is truncated. */
  missingBytes: number;
  /** It is an uninstaller, and the signature that its header points to was its installer's. */
  hasInstallerHeader: boolean;
}

export interface PeTables extends Exports {
  imphash: string | null;
  imports: Import[];
  delayImports: Import[];
  /** The tables that could not be read in full. */
  damage: Damage[];
}

export type Pe = PeLayout & PeTables;

/** Null for a file that is no PE. Throws a DamageError if the headers themselves break off. */
export async function parseLayout(source: ByteSource): Promise<PeLayout | null> {
  const reader = new Reader(source);
  const headers = await readHeaders(reader);
  if (!headers) return null;
  const sections = await readSections(reader, headers);
  const hasInstallerHeader = await keepsInstallerHeader(reader, headers, sections, source.size);
  return {
    ...headers,
    architecture: await readArchitecture(new Image(reader, sections), headers),
    sections,
    regions: await mapRegions(reader, headers, sections, source.size),
    missingBytes: Math.max(0, expectedSize(headers, sections, !hasInstallerHeader) - source.size),
    hasInstallerHeader,
  };
}

/** Adds the directories to a layout. A damaged one costs only itself, and is listed in `damage`. */
export async function parsePe(source: ByteSource, layout: PeLayout): Promise<Pe> {
  const damage: Damage[] = [];
  const attempt = async (
    part: DamagedPart,
    read: (image: Image) => Promise<void>,
  ): Promise<void> => {
    try {
      await read(new Image(new Reader(source), layout.sections));
    } catch (error) {
      damage.push({ fault: damageOnly(error).fault, part });
    }
  };

  const imports: Import[] = [];
  const delayImports: Import[] = [];
  const exported: Exports = { exports: [], exportCount: 0 };
  await attempt('import-table', (image) => readImports(image, layout, PLAIN_IMPORTS, imports));
  await attempt('delay-import-table', (image) =>
    readImports(image, layout, DELAY_IMPORTS, delayImports),
  );
  await attempt('export-table', (image) => readExports(image, layout, exported));

  if (layout.coff.NumberOfSections > MAX_SECTIONS) {
    damage.push({
      fault: 'too-many-entries',
      part: 'section-table',
      listed: layout.sections.length,
    });
  }
  if (exported.exportCount > exported.exports.length) {
    damage.push({
      fault: 'too-many-entries',
      part: 'export-table',
      listed: exported.exports.length,
    });
  }
  return { ...layout, imphash: await imphash(imports), imports, delayImports, ...exported, damage };
}
