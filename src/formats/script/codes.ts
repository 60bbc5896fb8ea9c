// The findings and facts of scripts.
import type { Graded, NoFields } from '../finding.ts';
import type { Action } from './actions.ts';
import type { Deeds, SourceRisk } from './judge.ts';

declare module '../finding.ts' {
  interface FindingData {
    /** `onlyUnpacks`: all that it hides is an archive, which it writes out. */
    'script-hides': Deeds & { isGrave: boolean; onlyUnpacks?: boolean };
    'script-scrambled': Graded;
    'script-reaches-out': Deeds;
    'script-downloader': Deeds & { risk?: SourceRisk };
    'script-names-site': { host: string };
    'script-indirect': NoFields;
    'script-plain': Deeds;
  }

  interface FactData {
    script: { actions: Action[] };
  }
}
