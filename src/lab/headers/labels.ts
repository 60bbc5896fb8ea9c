// Suggests the label's column, and the value in it that means malware.
import { InputError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { printable } from '../../common/printable.ts';
import { canonical } from '../../models/opinion/fields.ts';
import { countValues, type Column } from './columns.ts';
import { readNumeral } from '../tables/numerals.ts';
import type { ColumnTable } from './read-table.ts';

const MALWARE_WORD = /^(is)?(mal|virus|infected|ransom|bad$)/;
const BENIGN_WORD = /^(is)?(benign|legit|clean|good|safe|normal)/;
const LABEL_NAME =
  /^(is)?(malware|malicious|virus|infected|benign|legit(imate)?|clean|goodware|class(ification)?|labels?|target|type|verdict|category|family|y)$/;
const [YES, NO] = [/^(1|true|yes|y)$/, /^(0|false|no|n)$/];
const LISTED_VALUES = 6;

export interface LabelChoice {
  column: string;
  /** The commonest first; at most six. */
  values: { value: string; rows: number }[];
  /** The value that seems to mean malware, if the names tell. */
  malware: string | null;
  /** Why nothing can be trained with this column as the label. */
  problem: string | null;
}

export const isLabelName = (name: string): boolean => LABEL_NAME.test(canonical(name));

function suggestMalware(name: string, values: string[]): string | null {
  const matching = (pattern: RegExp): string[] => values.filter((value) => pattern.test(value));
  const [claims, denies] = BENIGN_WORD.test(canonical(name)) ? [NO, YES] : [YES, NO];
  // Under a name such as not_malware or Trusted, 1 could mean either.
  const nameTells =
    isLabelName(name) || [MALWARE_WORD, BENIGN_WORD].some((word) => word.test(canonical(name)));
  const benign = matching(BENIGN_WORD);
  const guesses = [
    matching(MALWARE_WORD),
    benign.length > 0 ? values.filter((value) => !benign.includes(value)) : [],
    nameTells && (matching(denies).length > 0 || values.length === 1) ? matching(claims) : [],
  ];
  return guesses.find(({ length }) => length === 1)?.[0] ?? null;
}

function problemOf(name: string, count: number, values: LabelChoice['values']): string | null {
  if (count === 2) return null;
  if (count === 0) return `The column ${name} is empty, so it cannot be the label.`;
  if (count === 1) {
    return (
      `Every row has ${name} = ${values[0].value}, so the table has only one class. ` +
      'A detector needs both malware and benign rows to learn from.'
    );
  }
  const listed = values.map(({ value, rows }) => `${value} in ${formatCount(rows)}`).join(', ');
  return (
    `The column ${name} has ${formatCount(count)} values (${listed}${count > values.length ? ', …' : ''}). ` +
    'A label needs two values: one for malware and one for benign files.'
  );
}

function describeLabel(column: Column): LabelChoice {
  const counts = [...countValues(column)].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  const values = counts
    .slice(0, LISTED_VALUES)
    .map(([value, rows]) => ({ value: column.texts?.[value] ?? String(value), rows }));
  const problem = problemOf(column.name, counts.length, values);
  const names = values.map(({ value }) => value);
  return {
    column: column.name,
    values,
    malware: suggestMalware(column.name, names),
    problem: problem && printable(problem),
  };
}

/** Columns named like a label, the usable ones first, then any other with two values. */
export function labelChoices({ columns }: ColumnTable): LabelChoice[] {
  const all = columns.map(describeLabel);
  const named = all.filter(({ column }) => isLabelName(column));
  return [
    ...named.filter(({ problem }) => !problem),
    ...named.filter(({ problem }) => problem),
    // An unnamed label is most often the last column.
    ...all.filter(({ column, problem }) => !problem && !isLabelName(column)).reverse(),
  ];
}

/** Why no choice of label could make a table usable, if none could. */
export function whyNoLabel([first, ...others]: LabelChoice[]): string | null {
  // Such a column may be the same in every row, and yet not be the label.
  const mayBeOther = /^(type|category|family)$/.test(canonical(first.column)) && !first.malware;
  const isOneClass = first.values.length === 1 && !mayBeOther;
  const hasUsable = others.some(({ problem, malware }) => !problem && (malware || !isOneClass));
  return hasUsable ? null : first.problem;
}

/** The value that means malware, as it is written and as `column.values` has it. */
export function malwareValue(column: Column, asked?: string): { text: string; value: number } {
  const { values, malware, problem } = describeLabel(column);
  if (problem) throw new InputError(problem);
  const text = (asked ?? malware ?? '').trim().toLowerCase();
  const value = column.texts ? column.texts.indexOf(text) : readNumeral(text, '.');
  if (countValues(column).has(value)) return { text, value };
  const choices = values.map((choice) => choice.value).join(' or ');
  throw new InputError(
    printable(`Choose which value of ${column.name} means malware: ${choices}.`),
  );
}
