// The findings, gaps and facts of archives, disk images and self-extractors.
import type { NoFields } from '../finding.ts';

/** The first of `count` members. */
export interface Members {
  name: string;
  count: number;
}

declare module '../finding.ts' {
  interface FindingData {
    'padded-member': { name: string; bytes: number };
    'unlisted-member': { name: string };
    'nsis-script': NoFields;
    'fetches-more': NoFields;
    'nsis-makes-code': { name: string };
    'setup-wipes': { folder: string };
    'setup-redirects-sites': NoFields;
    'nsis-runs-memory': { call: string };
  }

  interface GapData {
    'split-archive': NoFields;
    'archive-links': Members;
    'escaping-names': Members;
    'two-names': { name: string; extension: string };
    'unknown-compression': NoFields;
    'trailing-data': NoFields;
    'orders-unread': NoFields;
  }

  interface FactData {
    archive: {
      files: number;
      /** Unpacked, where the archive says. */
      bytes: number | null;
      encrypted: number;
      comment: string;
    };
    plugins: string[];
  }
}
