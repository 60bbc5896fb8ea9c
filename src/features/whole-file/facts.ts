// What a person could check in a file, where the features are too coarse or too quirky to say it.
import { sum } from 'd3-array';
import { DLL_FLAG } from '../../formats/pe/kind.ts';
import type { Pe } from '../../formats/pe/parse.ts';
import type { PefileReading } from './pefile/read.ts';
import { isWritableCode } from './pefile/sections.ts';

const EXECUTE = 0x2000_0000;
/** In bits a byte. Code stays below 7; compressed and encrypted data come close to 8. */
const COMPRESSED_ENTROPY = 7.2;

export interface WholeFileFacts {
  size: number;
  isLibrary: boolean;
  isManaged: boolean;
  hasCertificates: boolean;
  hasVersion: boolean;
  /** Delayed ones too. Null if a table could not be read to its end. */
  imports: number | null;
  exports: number;
  /** The share of the file in sections, or an overlay, of high entropy. */
  compressedShare: number;
  /** Without the certificate table and debugging symbols. */
  appendedBytes: number;
  writableCodeSections: number;
  /** The largest part of a code section that is empty in the file and filled in memory. */
  emptyCodeBytes: number;
  entryOutsideSections: boolean;
}

export interface Stretch {
  size: number;
  entropy: number;
}

/** `entropies` are those of the reading's sections. */
export function factsOf(
  pe: Pe,
  { image, hasVersion }: PefileReading,
  entropies: number[],
  overlay: Stretch,
): WholeFileFacts {
  const { size, sections } = image;
  const stretches = sections.map(({ data }, i) => ({ size: data.size, entropy: entropies[i] }));
  const compressed = [...stretches, overlay].filter(({ entropy }) => entropy > COMPRESSED_ENTROPY);
  const libraries = [...pe.imports, ...pe.delayImports];
  const code = sections.filter(({ characteristics }) => characteristics & EXECUTE);
  return {
    size,
    isLibrary: (pe.coff.Characteristics & DLL_FLAG) !== 0,
    isManaged: pe.directories.clr !== undefined,
    hasCertificates: pe.directories.certificate !== undefined,
    hasVersion,
    imports: pe.damage.length > 0 ? null : sum(libraries, ({ functions }) => functions.length),
    exports: pe.exportCount,
    compressedShare: Math.min(1, sum(compressed, (stretch) => stretch.size) / size),
    appendedBytes: sum(pe.regions, (region) => (region.kind === 'overlay' ? region.size : 0)),
    writableCodeSections: sections.filter(isWritableCode).length,
    emptyCodeBytes: Math.max(0, ...code.map(({ virtualSize, rawSize }) => virtualSize - rawSize)),
    entryOutsideSections:
      pe.optional.AddressOfEntryPoint !== 0 && image.warnings.has('entryOutsideSections'),
  };
}
