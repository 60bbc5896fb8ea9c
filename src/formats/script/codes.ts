// The findings and facts of scripts.
import type { Graded, NoFields } from '../finding.ts';
import type { Action } from './actions.ts';
import type { Deeds, SourceRisk } from './judge.ts';
import type { Theft } from './theft.ts';

declare module '../finding.ts' {
  interface FindingData {
    /** `onlyUnpacks`: all that it hides is an archive, which it writes out. */
    'script-hides': Deeds & { isGrave: boolean; onlyUnpacks?: boolean };
    'script-steals': Deeds & { theft: Theft };
    'script-scrambled': Graded;
    'script-reaches-out': Deeds;
    'script-downloader': Deeds & { risk?: SourceRisk };
    'script-names-site': { host: string };
    'script-indirect': NoFields;
    'script-plain': Deeds;
  }

  interface FactData {
    /** `loads`: in a package, the files and modules that it names. */
    script: { actions: Action[]; loads?: string[] };
  }
}
