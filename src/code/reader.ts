// Reads one program's code: what capa's rules find in it, and any of its functions as a listing.
import { gunzipSync } from 'fflate';
import { loadIced } from '../../kernels/built/iced.js';
import { memorySource, type ByteSource } from '../bytes/byte-source.ts';
import { damageOnly } from '../bytes/damage.ts';
import { utf8 } from '../bytes/reader.ts';
import { formatHex } from '../common/format.ts';
import { indicatorsIn } from '../common/indicators/indicators.ts';
import { parseLayout, parsePe, type Pe } from '../formats/pe/parse.ts';
import { examineScope } from '../formats/pe/stubs/scope.ts';
import { FeatureIndex } from './capa/feature-index.ts';
import { NO_RULES, type CapaRules, type Rule } from './capa/rules.ts';
import { Scopes } from './capa/scopes.ts';
import MEASURED from './capa/shares.json' with { type: 'json' };
import { CrossReferences } from './cross-references.ts';
import { ManagedProgram } from './dotnet/managed-program.ts';
import { stringsIn, tableFeatures } from './file-features.ts';
import {
  MAX_CHARACTERS_A_BYTE,
  MAX_LISTED_PLACES,
  MAX_LISTED_STACK_STRINGS,
  MAX_PROGRAM_BYTES,
  MAX_READING_SECONDS,
  MAX_SEARCH_RESULTS,
} from './limits.ts';
import type { Program, Visitor } from './program.ts';
import type {
  Caveat,
  CodeCapability,
  CodeResult,
  FunctionListing,
  Mark,
  NamedFunction,
  Unread,
  Use,
} from './result.ts';
import { shortenListing } from './shorten-listing.ts';
import type { IcedLibrary } from './x86/decoder.ts';
import { loadedSize } from './x86/memory.ts';
import { NativeProgram } from './x86/native-program.ts';

const PROGRESS_STEPS = 50;

export interface CodeTools {
  iced: IcedLibrary;
  rules: CapaRules;
  index: FeatureIndex;
}

/** `rulePack` is absent in a build without the rules. */
export function loadCodeTools(decoderWasm: Uint8Array, rulePack?: Uint8Array): CodeTools {
  const rules: CapaRules = rulePack ? JSON.parse(utf8.decode(gunzipSync(rulePack))) : NO_RULES;
  return { iced: loadIced(decoderWasm), rules, index: new FeatureIndex(rules.features) };
}

async function open(
  source: ByteSource,
  { iced }: CodeTools,
): Promise<{ pe: Pe; file: Uint8Array; program: Program; caveats: Caveat[] } | Unread> {
  const layout = await parseLayout(source);
  if (!layout) return 'damaged';
  const isManaged = layout.directories.clr !== undefined;
  if (!isManaged && !['x86', 'x64'].includes(layout.architecture)) return 'other-processor';
  if (Math.max(source.size, loadedSize(layout, source.size)) > MAX_PROGRAM_BYTES)
    return 'too-large';
  const { packer, stub } = await examineScope(source, layout);
  if (!isManaged && packer) return 'packed';
  const file = await source.read(0, source.size);
  const pe = await parsePe(memorySource(file), layout);
  const program = await (isManaged
    ? ManagedProgram.read(pe, file)
    : NativeProgram.read(pe, file, iced));
  const applies: Record<Caveat, unknown> = {
    truncated: pe.sections.some(
      ({ offset, rawSize }) => rawSize > 0 && offset + rawSize > file.length,
    ),
    mixed: program.fileFeatures.some(([, value]) => value === 'mixed mode'),
    wrapper: stub,
  };
  const caveats = (Object.keys(applies) as Caveat[]).filter((caveat) => applies[caveat]);
  return { pe, file, program, caveats };
}

/** The reader looks on while the rules are told each feature. */
function watching(
  scopes: Scopes,
  on: Partial<Pick<Visitor, 'text' | 'stackString'>> & { call?(name: string): void },
): Visitor {
  return {
    feature(kind, value, at) {
      scopes.feature(kind, value, at);
      if (kind === 'api') on.call?.(String(value));
    },
    text(text) {
      scopes.text(text);
      on.text?.(text);
    },
    stackString: (text, at) => on.stackString?.(text, at),
    data: (bytes, offset) => scopes.data(bytes, offset),
    endInstruction: (address) => scopes.endInstruction(address),
    endBlock: (address) => scopes.endBlock(address),
  };
}

export class CodeReader {
  private program?: Program;
  private readonly references = new CrossReferences();

  constructor(private readonly tools: CodeTools) {}

  /** `onProgress` is told what share of the functions has been read. */
  async read(source: ByteSource, onProgress?: (share: number) => void): Promise<CodeResult> {
    const { rules, index } = this.tools;
    const count = rules.rules.filter(({ isShown }) => isShown).length;
    const result: CodeResult = {
      capabilities: [],
      functionCount: 0,
      isCut: false,
      caveats: [],
      rules: count > 0 ? { count, unsupported: rules.unsupported } : null,
      stackStrings: [],
      indicators: [],
      uncalled: [],
    };
    const opened = await open(source, this.tools).catch(
      (error) => damageOnly(error) && ('damaged' as const),
    );
    if (typeof opened === 'string') return { ...result, unread: opened };
    const { pe, file, program, caveats } = opened;
    this.program = program;

    let current = 0;
    const matches = new Map<Rule, { addresses: Set<number>; functions: Set<number> }>();
    const built = new Map<string, number>();
    const scopes = new Scopes(rules, index, program);
    scopes.onMatch = (rule, address) => {
      if (!rule.isShown) return;
      if (!matches.has(rule)) matches.set(rule, { addresses: new Set(), functions: new Set() });
      if (rule.scope === 'file') return;
      matches.get(rule)!.addresses.add(address);
      matches.get(rule)!.functions.add(current);
    };
    const visitor = watching(scopes, {
      call: (name) => this.references.add('call', name, current),
      text: (text) => this.references.add('string', text, current),
      stackString: (text) => {
        this.references.add('string', text, current);
        if (!built.has(text)) built.set(text, current);
      },
    });
    let [charactersLeft, isCut] = [MAX_CHARACTERS_A_BYTE * file.length, false];
    const limited: Visitor = {
      ...visitor,
      text: (text) => {
        if (this.references.hasString(text) || (charactersLeft -= text.length) >= 0)
          visitor.text(text);
        else isCut = true;
      },
    };
    const deadline = performance.now() + 1000 * MAX_READING_SECONDS;
    function* inTime<Item>(items: Iterable<Item>): Generator<Item> {
      for (const item of items) {
        if (performance.now() > deadline) return void (isCut = true);
        yield item;
      }
    }
    const { functions } = program;
    const step = Math.ceil(functions.length / PROGRESS_STEPS);
    for (const [i, address] of inTime(functions.entries())) {
      if (i % step === 0) onProgress?.(i / functions.length);
      program.visit((current = address), limited);
      scopes.endFunction(address);
    }
    scopes.endFile(
      [...tableFeatures(pe, file), ...program.fileFeatures],
      count > 0 ? inTime(stringsIn(file)) : [],
    );

    const entry = program.entry;
    return {
      ...result,
      capabilities: [...matches]
        .map(([rule, { addresses, functions }]) =>
          this.describe(rule, [...addresses], [...functions]),
        )
        .sort(
          (a, b) =>
            Number(a.isRuntime) - Number(b.isRuntime) ||
            a.share - b.share ||
            a.rule.localeCompare(b.rule),
        ),
      functionCount: functions.length,
      entry: entry === undefined ? undefined : this.named(entry),
      isCut: isCut || program.isCut,
      caveats,
      stackStrings: [...built]
        .sort(([a], [b]) => b.length - a.length)
        .slice(0, MAX_LISTED_STACK_STRINGS)
        .map(([text, address]) => ({ text, function: this.named(address) })),
      indicators: indicatorsIn([...built.keys()].join('\n')),
      uncalled: program.uncalled.slice(0, MAX_LISTED_PLACES),
    };
  }

  /** Marks the lines by which a rule matches, or those that use a string or a function. */
  list(address: number, mark: Mark = {}): FunctionListing {
    const program = this.program!;
    const all = program.list(address);
    const lines = shortenListing(all, this.placesOf(address, mark));
    return { ...this.named(address), lines, lineCount: all.length };
  }

  /** The shortest first, since those are nearest to what was typed. */
  search(query: string): Use[] {
    const [wanted, program] = [query.toLowerCase(), this.program!];
    const wantedAddress = Number(wanted.replace(/^(?:0x)?/, '0x'));
    const own = program.functions.flatMap((address) => {
      const name = program.nameOf(address);
      return address === wantedAddress || name?.toLowerCase().includes(wanted)
        ? { kind: 'function' as const, text: name ?? formatHex(address), functions: [address] }
        : [];
    });
    return [...this.references.search(wanted), ...own]
      .sort((a, b) => a.text.length - b.text.length)
      .slice(0, MAX_SEARCH_RESULTS)
      .map((use) => ({ ...use, functions: use.functions.map((address) => this.named(address)) }));
  }

  free(): void {
    this.program?.free?.();
  }

  private placesOf(address: number, { rule: wanted, text }: Mark): Set<number> {
    const marked = new Set<number>();
    const scopes = new Scopes(this.tools.rules, this.tools.index, this.program!);
    /** The lines behind each match, for the rules that build on it. */
    const behind = new Map<number, number[]>();
    // A loop counts at its function's first line, which does not show it.
    const isLoop = (id: number): boolean => this.tools.rules.features[id].value === 'loop';
    scopes.onMatch = (rule, _, reasons) => {
      const places = reasons().flatMap(([id, own]) => (isLoop(id) ? [] : (behind.get(id) ?? own)));
      for (const id of rule.gives)
        behind.set(id, [...new Set([...(behind.get(id) ?? []), ...places])]);
      if (rule.name === wanted) for (const place of places) marked.add(place);
    };
    let isUse = false;
    const onUse = (used: string): void => void (isUse ||= used === text);
    const visitor = watching(scopes, {
      call: onUse,
      text: onUse,
      stackString: (used, at) => void (used === text && marked.add(at)),
    });
    this.program!.visit(address, {
      ...visitor,
      endInstruction(at) {
        if (isUse) marked.add(at);
        isUse = false;
        visitor.endInstruction(at);
      },
    });
    scopes.endFunction(address);
    return marked;
  }

  private named(address: number): NamedFunction {
    return { address, name: this.program!.nameOf(address) };
  }

  private describe(
    { name, namespace, attack }: Rule,
    addresses: number[],
    functions: number[],
  ): CodeCapability {
    const isRuntime = (address: number): boolean => this.program!.isRuntime(address);
    const shares: Partial<Record<string, number>> = MEASURED.shares;
    return {
      rule: name,
      namespace,
      addresses: addresses.slice(0, MAX_LISTED_PLACES),
      functions: [...functions.filter((one) => !isRuntime(one)), ...functions.filter(isRuntime)]
        .slice(0, MAX_LISTED_PLACES)
        .map((address) => this.named(address)),
      attack,
      share: shares[name] ?? 0,
      isRuntime: functions.length > 0 && functions.every(isRuntime),
    };
  }
}
