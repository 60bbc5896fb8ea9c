// Turns capa's rules from YAML into the form that src/code/capa evaluates. Their doc/format.md defines them.
import { parse } from 'yaml';
import type { CapaRules, Condition, Feature, Rule, Scope } from '../../src/code/capa/rules.ts';
import { exactly } from '../../src/code/program.ts';
import type { SourceFiles } from '../packs/source-files.ts';
import { literalsOf } from './literals.ts';

type Statement = Record<string, unknown>;

interface WrittenRule {
  meta: {
    name: string;
    namespace?: string;
    lib?: string;
    scopes: { static: string };
    'att&ck'?: string[];
  };
  features: Statement[];
}

const STATIC_SCOPES = ['instruction', 'basic block', 'function', 'file'];
/** What only a sandbox's trace can show. */
const DYNAMIC_SCOPES = ['call', 'span of calls', 'thread', 'process'];
const NEVER: Condition = { least: 1, of: [] };
const ALWAYS: Condition = { least: 0, of: [] };
const NAMED =
  /^(?:mnemonic|characteristic|match|section|export|import|function-name|class|namespace|os|arch|format|property(?:\/read|\/write)?)$/;
const NUMBERED = /^(?:operand\[\d\]\.)?(?:number|offset)$/;
// prettier-ignore
const CHARACTERISTICS = [
  'embedded pe', 'forwarded export', 'mixed mode', 'loop', 'recursive call', 'calls from', 'calls to', 'tight loop',
  'stack string', 'nzxor', 'peb access', 'fs access', 'gs access', 'cross section flow', 'indirect call', 'call $+5',
  'unmanaged call',
];
/** Where iced names an instruction otherwise. */
const MNEMONICS: Partial<Record<string, string>> = { icebp: 'int1', retn: 'ret' };
/** The identifiers of the COM classes and interfaces that the rules name. */
const GUIDS: Partial<Record<string, string>> = {
  CVidCapClassManager: '860BB310-5D01-11D0-BD3B-00A0C911CE86',
  CWaveinClassManager: '33D9A762-90C8-11D0-BD43-00A0C911CE86',
  SystemDeviceEnum: '62BE5D10-60EB-11D0-BD3B-00A0C911CE86',
  WbemLocator: '4590F811-1D3A-11D0-891F-00AA004B2E24',
  ICreateDevEnum: '29840822-5B84-11D0-BD3B-00A0C911CE86',
  IWbemLocator: 'DC12A687-737F-11CF-884D-00AA004B2E24',
};

class Unsupported extends Error {}

const withoutDescription = (value: string): string => value.split(' = ', 1)[0];

function numberIn(written: string): string | number {
  const [, minus, digits] = /^(-?)(0x[\da-f]+|\d+)$/i.exec(written.trim()) ?? [];
  if (!digits) throw new Unsupported();
  return minus ? -Number(digits) : exactly(BigInt(digits));
}

/** The library is only documentation, unless the function is known by its number. */
const apiName = (name: string): string =>
  name.includes('.#') ? name.toLowerCase() : name.replace(/^[^.:]+\.(?=[^.:]+$)/, '');

function featureOf(kind: string, written: string): Feature {
  if (kind === 'substring') return { kind, value: written, literals: [written.toLowerCase()] };
  const pattern = kind === 'string' && /^\/([^]*)\/i?$/.exec(written)?.[1];
  if (pattern) {
    try {
      new RegExp(pattern);
    } catch {
      throw new Unsupported();
    }
    return { kind: 'pattern', value: written, literals: literalsOf(pattern) };
  }
  if (kind === 'string') return { kind, value: written };
  const value = withoutDescription(written);
  if (kind === 'api') return { kind, value: apiName(value) };
  if (kind === 'bytes') return { kind, value: value.replaceAll(' ', '').toLowerCase() };
  if (NUMBERED.test(kind)) return { kind, value: numberIn(value) };
  if (!NAMED.test(kind) || (kind === 'characteristic' && !CHARACTERISTICS.includes(value)))
    throw new Unsupported();
  return { kind, value: (kind === 'mnemonic' && MNEMONICS[value]) || value };
}

function rangeIn(written: string): { least: number; most: number | null } {
  const [low, high = low] = written.match(/0x[\da-f]+|\d+/gi)!.map(Number);
  if (written.endsWith('or more')) return { least: low, most: null };
  return { least: written.endsWith('or fewer') ? 0 : low, most: high };
}

/** In memory, the first three parts of an identifier are stored backwards. */
const bytesOfGuid = (guid: string): string =>
  guid
    .split('-')
    .map((part, i) => (i < 3 ? part.match(/../g)!.reverse().join('') : part))
    .join('');

class Converter {
  readonly features: Feature[] = [];
  readonly rules: Omit<Rule, 'gives'>[] = [];
  private readonly ids = new Map<string, number>();

  idOf(kind: string, value: string | number): number | undefined {
    return this.ids.get(`${kind} ${value}`);
  }

  addRule({ meta, features }: WrittenRule): void {
    const { name, namespace = '', lib, scopes } = meta;
    const attack = (meta['att&ck'] ?? []).map((written) => {
      const [, technique, id] = /([^:]+) \[([\w.]+)\]$/.exec(written)!;
      return { id, name: technique };
    });
    const condition = this.conditionOf(features[0], name);
    const isShown = !/^true$/i.test(lib ?? '') && !namespace.startsWith('internal/');
    this.rules.push({ name, namespace, scope: scopes.static as Scope, condition, isShown, attack });
  }

  private add(feature: Feature): number {
    const key = `${feature.kind} ${feature.value}`;
    if (!this.ids.has(key)) this.ids.set(key, this.features.push(feature) - 1);
    return this.ids.get(key)!;
  }

  private conditionOf(statement: Statement, owner: string): Condition {
    const [key, content] = Object.entries(statement).find(([name]) => name !== 'description')!;
    if (DYNAMIC_SCOPES.includes(key)) return NEVER;
    if (typeof content === 'string') return this.leafOf(key, content);
    const of = (content as Statement[])
      .filter((part) => Object.keys(part).join() !== 'description')
      .map((part) => this.conditionOf(part, owner));
    if (key === 'not') return { not: of[0] };
    if (STATIC_SCOPES.includes(key)) {
      // A condition on a smaller scope becomes a rule of its own.
      const name = `${owner}/${this.rules.length}`;
      const condition = { least: of.length, of };
      this.rules.push({
        name,
        namespace: '',
        scope: key as Scope,
        condition,
        isShown: false,
        attack: [],
      });
      return this.add({ kind: 'match', value: name });
    }
    const least =
      { and: of.length, or: 1, optional: 0 }[key] ?? Number(/^(\d+) or more$/.exec(key)?.[1]);
    if (Number.isNaN(least)) throw new Unsupported();
    return { least, of };
  }

  private leafOf(key: string, value: string): Condition {
    const [counting, kind, counted] = /^count\(([^(]+)(?:\(([^]*)\))?\)$/.exec(key) ?? [];
    if (counting) {
      const feature =
        kind === 'basic blocks' ? { kind: 'basic block', value: '' } : featureOf(kind, counted);
      return { count: this.add(feature), ...rangeIn(withoutDescription(value)) };
    }
    if (key === 'os' && value === 'any') return ALWAYS;
    if (!key.startsWith('com/')) return this.add(featureOf(key, value));
    const guid = GUIDS[withoutDescription(value)];
    if (!guid) throw new Unsupported();
    const forms = [featureOf('string', guid), featureOf('bytes', bytesOfGuid(guid))];
    return { least: 1, of: forms.map((form) => this.add(form)) };
  }
}

function featuresIn(condition: Condition): number[] {
  if (typeof condition === 'number') return [condition];
  if ('count' in condition) return [condition.count];
  return 'not' in condition ? featuresIn(condition.not) : condition.of.flatMap(featuresIn);
}

/** A rule answers to its name, to its namespace, and to each namespace above that. */
const namesOf = ({ name, namespace }: Pick<Rule, 'name' | 'namespace'>): string[] => [
  name,
  ...namespace.split('/').map((_, i, parts) => parts.slice(0, i + 1).join('/')),
];

export function convertCapaRules(files: SourceFiles): CapaRules {
  const converter = new Converter();
  const unsupported = new Set<string>();
  for (const [path, text] of files) {
    if (!path.endsWith('.yml')) continue;
    // Every value stays text, so that no number loses digits.
    const { rule } = parse(text, { schema: 'failsafe' }) as { rule: WrittenRule };
    try {
      if (!STATIC_SCOPES.includes(rule.meta.scopes.static)) throw new Unsupported();
      converter.addRule(rule);
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      unsupported.add(rule.meta.name);
    }
  }
  const { features } = converter;
  const all = converter.rules.map((rule) => ({
    ...rule,
    gives: namesOf(rule).flatMap((name) => converter.idOf('match', name) ?? []),
  }));
  const [rules, placed]: [Rule[], Set<Rule>] = [[], new Set()];
  function place(rule: Rule): void {
    if (placed.has(rule)) return;
    placed.add(rule);
    const needs = featuresIn(rule.condition).filter((id) => features[id].kind === 'match');
    for (const id of needs) all.filter(({ gives }) => gives.includes(id)).forEach(place);
    // Its answer would be a guess without a rule that it names.
    if (needs.some((id) => unsupported.has(String(features[id].value)))) unsupported.add(rule.name);
    else rules.push(rule);
  }
  all.forEach(place);
  return {
    features,
    rules,
    unsupported: [...unsupported].filter((name) => !/\/\d+$/.test(name)).sort(),
  };
}
