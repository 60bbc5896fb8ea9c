// capa's rules, as the build stores them. training/capa converts them from YAML.

export const CAPA_FOLDER = 'packs/capa';
export const CAPA_FILE = `${CAPA_FOLDER}/rules.pack`;

export type Scope = 'instruction' | 'basic block' | 'function' | 'file';

/** A number is the index of a feature that must be there. */
export type Condition =
  | number
  /** `and`, `or`, `N or more` and `optional`. */
  | { least: number; of: Condition[] }
  | { not: Condition }
  | { count: number; least: number; most: number | null };

export interface Feature {
  kind: string;
  value: string | number;
  /** For a pattern: texts in lower case, one of which is in all that it matches. */
  literals?: string[];
}

export interface Rule {
  name: string;
  namespace: string;
  scope: Scope;
  condition: Condition;
  /** The `match` features that it makes true, for other rules. */
  gives: number[];
  /** False for a part of other rules. */
  isShown: boolean;
  attack: { id: string; name: string }[];
}

export interface CapaRules {
  features: Feature[];
  /** Each comes after those that it depends on. */
  rules: Rule[];
  /** The names of those that use something which this engine lacks. */
  unsupported: string[];
}

export const NO_RULES: CapaRules = { features: [], rules: [], unsupported: [] };
