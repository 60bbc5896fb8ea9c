// What a Go program is made of.
import type { ByteSource } from '../../bytes/byte-source.ts';
import { readBuildInfo, type BuildInfo, type GoPlaces } from './build-info.ts';
import { readFunctionNames } from './functions.ts';
import { MAX_LISTED, MAX_NAME_CHARACTERS } from './limits.ts';

/** What the compiler and the linker write for themselves belongs to no package. */
const GENERATED = /^(type[:.]|go:|go\.[^/]*$|go\.(itab|shape|struct|interface|builtin)\b|_)/;

/** A list that is shorter than its count was cut. */
export interface GoFacts extends Omit<BuildInfo, 'version'> {
  /** Null without a build record. */
  version: string | null;
  /** It has no symbol table, as after `-ldflags=-s`. */
  stripped: boolean;
  /** Those with code in the program, in order of name. Empty if its function table is missing. */
  packages: string[];
  counts: Record<'dependencies' | 'packages' | 'functions', number>;
}

export interface Go {
  facts: GoFacts;
  functions: string[];
  packages: string[];
}

/** The name up to the first dot after the last slash, where type arguments do not count. */
function packageOf(name: string): string | null {
  const [plain] = name.slice(0, MAX_NAME_CHARACTERS).split(/[[(]/, 1);
  const dot = plain.indexOf('.', plain.lastIndexOf('/'));
  return dot > 0 && !GENERATED.test(name) ? plain.slice(0, dot).replaceAll('%2e', '.') : null;
}

function packagesOf(functions: string[]): string[] {
  const found = new Set(functions.map(packageOf));
  return [...found].filter((name) => name !== null).sort();
}

/** Null if the program holds neither a build record nor a function table. */
export async function readGo(source: ByteSource, places: GoPlaces): Promise<Go | null> {
  const info = await readBuildInfo(source, places);
  const names = await readFunctionNames(source, places);
  if (!info && !names) return null;
  const {
    version = null,
    path = null,
    module = null,
    dependencies = [],
    settings = [],
  } = info ?? {};
  const functions = names ?? [];
  const packages = packagesOf(functions);
  const facts: GoFacts = {
    version,
    path,
    module,
    dependencies: dependencies.slice(0, MAX_LISTED),
    settings: settings.slice(0, MAX_LISTED),
    stripped: places.stripped,
    packages: packages.slice(0, MAX_LISTED),
    counts: {
      dependencies: dependencies.length,
      packages: packages.length,
      functions: functions.length,
    },
  };
  return { facts, functions, packages };
}
