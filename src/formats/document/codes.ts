// The findings, gaps and facts of Office files, RTF and PDF.
import type { Graded, NoFields } from '../finding.ts';
import type { Deeds } from '../script/judge.ts';
import type { DocumentCommand, Macro, Remote, DocumentTrick } from './survey.ts';

export type DocumentKind = 'document' | 'workbook' | 'presentation' | 'PDF';

export interface DocumentCounts {
  macros: number;
  files: number;
  sites: number;
}

export interface MacroDeeds extends Deeds, Graded {
  noun: DocumentKind;
  language: Macro['language'];
  /** It does something risky, or hides what it does, as the document opens. */
  isAutomatic: boolean;
  runsOnOpening: boolean;
  isHiddenSheet: boolean;
}

declare module '../finding.ts' {
  interface FindingData {
    'document-macro': MacroDeeds;
    'document-command': Deeds & DocumentCommand & Graded & { noun: DocumentKind };
    'document-remote': Graded & {
      noun: DocumentKind;
      kind: Remote['kind'];
      host: string;
      isShare: boolean;
    };
    'document-handler': { target: string };
    'document-program': { noun: DocumentKind; name: string; runsCode: boolean };
    'document-trick': { noun: DocumentKind; tricks: DocumentTrick[] };
    'document-unlocked': NoFields;
    'document-plain': DocumentCounts & { noun: DocumentKind; isAutomatic: boolean };
  }

  interface GapData {
    'onenote-pages': NoFields;
    'old-encryption': NoFields;
    'compiled-macro': NoFields;
  }

  interface FactData {
    /** Each list has only the first few. */
    document: {
      counts: DocumentCounts;
      isPdf: boolean;
      macros: string[];
      autoStarts: string[];
      commands: string[];
      remotes: string[];
      files: string[];
      sites: string[];
      hasForm: boolean;
    };
  }
}
