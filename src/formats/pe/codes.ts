// The findings, gaps and facts of Windows programs.
import type { NoFields } from '../finding.ts';
import type { DotnetFacts } from './dotnet/dotnet.ts';
import type { RustFacts } from './evidence/crates.ts';
import type { GoFacts } from './go/go.ts';

declare module '../finding.ts' {
  interface FindingData {
    launcher: { stub: string; advice: string };
  }

  interface GapData {
    'payload-unread': { stub: string; advice: string };
    'zero-filled': NoFields;
    packed: { packer: string };
    'unexplained-overlay': NoFields;
    'table-cut': { note: string };
  }

  interface FactData {
    dotnet: DotnetFacts;
    go: GoFacts;
    rust: RustFacts;
  }
}
