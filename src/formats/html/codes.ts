// The findings of web pages and SVG pictures.
import type { Graded, NoFields } from '../finding.ts';

declare module '../finding.ts' {
  interface FindingData {
    'page-smuggles': Graded & { isDecoded: boolean };
    'page-saves-code': Graded;
    'page-takes-password': { host: string };
    'page-asks-password': NoFields;
    'page-starts-programs': NoFields;
    'page-copies-command': Graded;
    'page-loads-code': Graded & { host: string };
    'page-redirects': Graded & { host: string };
    'page-plain': { sites: number; hasScripts: boolean };
  }
}
