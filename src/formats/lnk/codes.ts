// The findings and facts of shortcuts.
import type { Graded } from '../finding.ts';
import type { Deeds } from '../script/judge.ts';

export type ShortcutTrick = 'document-icon' | 'padded' | 'minimised' | 'appended';

export interface ShortcutCommand extends Deeds, Graded {
  program: string;
  tricks: ShortcutTrick[];
}

declare module '../finding.ts' {
  interface FindingData {
    'shortcut-command': ShortcutCommand;
    'shortcut-remote': { host: string };
    'shortcut-handler': { target: string };
    'shortcut-disguised': { target: string; tricks: ShortcutTrick[] };
    'shortcut-to-program': { target: string };
    'shortcut-plain': { target: string };
  }

  interface FactData {
    shortcut: {
      targets: string[];
      arguments?: string;
      icon?: string;
      workingFolder?: string;
      description?: string;
      machine?: string;
      isMinimised?: boolean;
    };
  }
}
