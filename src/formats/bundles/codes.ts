// The findings, gaps and facts of installers, and of programs that are bundled with their runtime.
import type { NoFields, Several } from '../finding.ts';
import type { Ability } from '../inno/pascal-script.ts';
import type { SetupFacts } from './commands.ts';

declare module '../finding.ts' {
  interface FindingData {
    'runs-commands': Several;
    'setup-code': { abilities: Ability[] };
    'msi-transforms': NoFields;
    'python-bytecode': NoFields;
    'library-code': { language: string };
    'files-beside': Several;
    'signed-runtime': { count: number };
  }

  interface GapData {
    'unknown-version': { tool: string; version: string };
    'files-elsewhere': Several;
  }

  interface FactData {
    setup: SetupFacts;
    setupCode: { imports: string[] };
    bundle: {
      kind: string;
      product?: string;
      version?: string;
      /** The author's code that it starts. */
      starts: string[];
      packages?: string[];
      ownFiles: number;
      /** Those of a runtime, or of packages. */
      libraryFiles: number;
    };
  }
}
