// The findings, gaps and facts of Windows programs.
import type { Damage } from '../../bytes/damage.ts';
import type { NoFields } from '../finding.ts';
import type { DotnetFacts } from './dotnet/dotnet.ts';
import type { RustFacts } from '../rust/crates.ts';
import type { GoFacts } from '../go/go.ts';
import type { StubId } from './stubs/stub-kind.ts';

declare module '../finding.ts' {
  interface FindingData {
    launcher: { stub: StubId };
  }

  interface GapData {
    'payload-unread': { stub: StubId };
    'zero-filled': NoFields;
    packed: { packer: string };
    'unexplained-overlay': NoFields;
    'table-cut': Damage;
  }

  interface FactData {
    dotnet: DotnetFacts;
    go: GoFacts;
    rust: RustFacts;
  }
}
