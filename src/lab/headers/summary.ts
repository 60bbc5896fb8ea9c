// Describes a table, and a planned run on it, for the page.
import { sum } from 'd3-array';
import { InputError } from '../../common/errors.ts';
import { useOf, type ColumnUse } from './column-use.ts';
import { dataSetOf, type UnreadableRow } from './data-set.ts';
import { secondsByMethod } from './estimate.ts';
import { labelChoices, type LabelChoice } from './labels.ts';
import type { ColumnTable } from './read-table.ts';
import { whyNoOpinion } from './second-opinion.ts';
import {
  checkSettings,
  DEFAULT_SETTINGS,
  METHODS,
  PRESETS,
  SPLITS,
  type HeaderSettings,
} from './settings.ts';

const LISTED_ROWS = 20;

/** What a table offers, before any choice is made. Plain data. */
export interface HeaderSummary {
  rows: number;
  /** The likeliest first; never empty. */
  labels: LabelChoice[];
  columns: ColumnUse[];
  /** With the likeliest label. */
  defaults: HeaderSettings;
  /** What to show for each choice. */
  names: { methods: typeof METHODS; presets: typeof PRESETS; splits: typeof SPLITS };
}

/** What a run with certain settings would work on. Plain data. */
export interface HeaderPlan {
  malwareRows: number;
  benignRows: number;
  /** The columns in use. */
  columns: string[];
  /** Rows that repeat an earlier one in all of those. */
  duplicates: number;
  /** They are skipped. */
  unreadable: { count: number; first: UnreadableRow[] };
  /** Why the model could not be a second opinion. */
  noOpinion: string | null;
  /** An estimate for the whole run. */
  seconds: number;
}

export function summarizeTable(table: ColumnTable): HeaderSummary {
  const labels = labelChoices(table);
  if (labels.length === 0) {
    throw new InputError(
      'No column can be the label. A label needs two values: one for malware and one for benign files.',
    );
  }
  return {
    rows: table.lines.length,
    labels,
    columns: table.columns.map(useOf),
    defaults: {
      ...DEFAULT_SETTINGS,
      label: labels[0].column,
      malware: labels[0].malware ?? undefined,
    },
    names: { methods: METHODS, presets: PRESETS, splits: SPLITS },
  };
}

/** Throws the InputError that the run would throw, such as for a table of one class. */
export function planRun(table: ColumnTable, settings: HeaderSettings): HeaderPlan {
  checkSettings(settings);
  const data = dataSetOf(table, settings);
  const malwareRows = sum(data.rows, ({ label }) => label);
  return {
    malwareRows,
    benignRows: data.rows.length - malwareRows,
    columns: data.columns.map(({ name }) => name),
    duplicates: data.rows.length - data.distinct,
    unreadable: { count: data.unreadable.length, first: data.unreadable.slice(0, LISTED_ROWS) },
    noOpinion: whyNoOpinion(data.columns),
    seconds: settings.repeats * sum(secondsByMethod(data, settings)),
  };
}
