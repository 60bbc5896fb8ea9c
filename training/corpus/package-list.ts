// Reads corpus/packages.txt.
import { InputError } from '../../src/common/errors.ts';

const REGISTRIES = ['npm', 'pypi', 'pypi32', 'deb'] as const;
export type Registry = (typeof REGISTRIES)[number];

export interface Package {
  registry: Registry;
  /** The name and version, as the registry's client takes them. */
  spec: string;
  publisher: string;
}

// Strict, so that a line can only name a registry's package: never an option, a path or a URL.
const SPEC_FORMS: Record<Registry, [pattern: RegExp, example: string]> = {
  npm: [/^(@[\w.-]+\/)?\w[\w.-]*@\d[\w.+-]*$/, 'name@1.2.3'],
  pypi: [/^\w[\w.-]*==\d[\w.+!]*$/, 'name==1.2.3'],
  pypi32: [/^\w[\w.-]*==\d[\w.+!]*$/, 'name==1.2.3'],
  deb: [/^[a-z0-9][a-z0-9.+-]*$/, 'name'],
};

function isRegistry(word: string): word is Registry {
  return REGISTRIES.some((registry) => registry === word);
}

function parseLine(words: string[], place: string): Package {
  const [registry, spec, publisher] = words;
  if (words.length !== 3) throw new InputError(`${place}: expected "registry package publisher".`);
  if (!isRegistry(registry)) {
    throw new InputError(`${place}: the registry must be one of ${REGISTRIES.join(', ')}.`);
  }
  const [pattern, example] = SPEC_FORMS[registry];
  if (!pattern.test(spec)) throw new InputError(`${place}: write the package as ${example}.`);
  return { registry, spec, publisher };
}

export function packageId({ registry, spec }: Package): string {
  return `${registry}:${spec}`;
}

/** Reads lines of "registry package publisher"; `#` starts a comment. */
export function parsePackageList(text: string): Package[] {
  const packages = new Map<string, Package>();
  for (const [index, line] of text.split('\n').entries()) {
    const content = line.replace(/#.*/s, '').trim();
    if (content === '') continue;
    const place = `Package list, line ${index + 1}`;
    const entry = parseLine(content.split(/\s+/), place);
    const id = packageId(entry);
    if (packages.has(id)) throw new InputError(`${place}: ${entry.spec} is listed twice.`);
    packages.set(id, entry);
  }
  return [...packages.values()];
}
